// The slides that wait outside a carousel's window.

const CAROUSEL_NAME = /carousel|slide(s|show)?(?![\w-])|swiper|embla|flickity|owl-/i;
const COPY_NAME = /clone|duplicate/i;
const LEAST_SLIDE_HEIGHT = 16;

const namesOf = (element) =>
  `${attribute(element, "class")} ${attribute(element, "aria-roledescription")}`;

const isArrow = (button) => /arrow|prev|next/i.test(namesOf(button));

// `window` clips. Its first child after any arrows is the track, unless it holds the slides itself.
function slidesOutside(window, style) {
  let first = window.firstElementChild;
  while (first instanceof HTMLButtonElement && isArrow(first)) first = first.nextElementSibling;
  const track = first?.nextElementSibling?.className === first?.className ? window : first;
  if (!(track?.childElementCount > 1) || /auto|scroll/.test(style.overflow)) return [];
  const named = [track.firstElementChild, track, window, parentOf(window) ?? window];
  if (!named.some((each) => CAROUSEL_NAME.test(namesOf(each)))) return [];
  const frame = window.getBoundingClientRect();
  const slides = [...track.children]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.height >= LEAST_SLIDE_HEIGHT);
  const outside = slides.filter(({ box }) => liesOutside(box, frame));
  return outside.length < slides.length ? outside.map(({ element }) => element) : [];
}

// An endless carousel repeats its slides at both ends.
const isCopyOfSlide = (slide) =>
  COPY_NAME.test(namesOf(slide)) &&
  [...parentNode(slide).children].some(
    (other) =>
      !COPY_NAME.test(namesOf(other)) && other.textContent.trim() === slide.textContent.trim(),
  );
