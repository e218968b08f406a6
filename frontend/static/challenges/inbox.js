export { latest, waitingIn } from "../inbox/inbox.js";
