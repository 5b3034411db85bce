/**
 * A module that is loaded on demand. If it cannot be had, the server was upgraded or is away, and
 * `boot.js` loads the whole page again, so that old and new files never meet.
 * @template Module
 * @param {Promise<Module>} loading
 * @returns {Promise<Module>}
 */
export function lazy(loading) {
  return loading.catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    dispatchEvent(new Event("filemissing"));
    return new Promise(() => {});
  });
}

/**
 * Adds a style sheet to the page.
 * @param {URL} address
 * @returns {Promise<unknown>}
 */
export function loadStyle(address) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: address });
  document.head.append(link);
  return new Promise((resolve) => link.addEventListener("load", resolve));
}
