// The routes that pages call, each with the types that the server declares for it.
import { request } from "../../../web/static/net.js";
import { page } from "./page.js";

const table = `tables/${page.code}`;
const pad = `pads/${page.code}`;

/** @type {(move: Server.NewMove) => Promise<Server.OnlineSummary>} */
export const postMove = (move) => request(`${table}/moves`, move);
/** @type {(move: string) => Promise<Server.Preview>} */
export const postPreview = (move) => request(`${table}/preview`, { move });
/** @type {(action: Server.Action) => Promise<Server.OnlineSummary>} */
export const postAction = (action) => request(`${table}/actions`, action);
/** @type {() => Promise<Server.TableCode>} */
export const postRematch = () => request(`${table}/rematch`, {});
/** @type {() => Promise<Server.Hint>} */
export const getHint = () => request(`${table}/hint`);
/** @type {() => Promise<Server.ResultNews>} */
export const getNews = () => request(`${table}/news`);
/** @type {() => Promise<Server.Story>} */
export const getStory = () => request(`${table}/story`);
/** @type {(made: number) => Promise<Server.ReplayStep>} */
export const getStep = (made) => request(`${table}/steps/${made}`);
/** @type {() => Promise<Server.CoachNotes>} */
export const getNotes = () => request(`${table}/notes`);

/** @type {(entry: Server.PadWrite) => Promise<Server.PadUpdate>} */
export const postEntry = (entry) => request(`${pad}/entries`, entry, 4_000);
/** @type {(undo: Server.PadUndo) => Promise<Server.PadUpdate>} */
export const postUndo = (undo) => request(`${pad}/undo`, undo, 4_000);
/** @type {(wish: Server.PutAside) => Promise<Server.PadUpdate>} */
export const postAside = (wish) => request(`${pad}/aside`, wish);
/** @type {(question: object) => Promise<Server.Hint>} */
export const postQuestion = (question) => request(`${pad}/hint`, question);
