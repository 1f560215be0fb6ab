"""One module for each library function. They join the stages."""
