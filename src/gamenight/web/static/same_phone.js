// Begins the trip that middleware/same_phone.py describes. Not every phone can find a `.local` name or
// reach the internet, so an image from each other address is tried first.
const probes = new URLSearchParams(readCookie("gamenight_probe") ?? "");
let tooLate = false;

// The trip reloads the page, so once that is in use it waits for the next.
for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => (tooLate = true), true);

// A home-screen app has only the address that it was made from, and would open the other outside itself.
// A scan that is being let in has a page on its way already.
if (!navigator.standalone && !document.querySelector(".scanned"))
  probes.forEach((probe, to) => {
    const image = new Image();
    image.onload = () => {
      if (tooLate) return;
      tooLate = true;
      const query = new URLSearchParams({ to, onward: location.pathname + location.search + location.hash });
      location.replace(`/same-phone/start?${query}`);
    };
    image.src = probe;
  });

export {};
