// What this edition can do, as edition.py wrote it into the page.
const written = document.documentElement.dataset;

export const hasOtherScreens = written.otherScreens === "yes";
export const NO_ANSWER = written.noAnswer ?? "";

/** Go to a page of the app, which the pocket edition keeps under a path. @param {string} path */
export const visit = (path) => location.assign((written.root ?? "") + path);
