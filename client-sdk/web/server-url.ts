/** The server that served this page. */
export const SERVER_URL = new URL(".", location.href).href.replace(/\/$/, "");
