"""The MCP server: read-only tools over the library."""
