// Begins the trip that middleware/same_phone.py describes. Not every phone can find a `.local` name,
// so an image from the other address is tried first.
const probe = readCookie("gamenight_probe");

// A home-screen app has only the address that it was made from, and would open the other outside itself.
// A scan that is being let in has a page on its way already.
if (probe && !navigator.standalone && !document.querySelector(".scanned")) {
  const image = new Image();
  image.onload = () => {
    const query = new URLSearchParams({ onward: location.pathname + location.search + location.hash });
    location.replace(`/same-phone/start?${query}`);
  };
  // The trip reloads the page, so once that is in use it waits for the next.
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => (image.onload = null), true);
  image.src = probe;
}

export {};
