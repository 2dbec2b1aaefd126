// Times a wait inside the page, from the person's own event to the first animation frame that
// holds the result. It keeps its state in sessionStorage, since a wait may span pages.

(() => {
  const now = (since = performance.now()) => performance.timeOrigin + since;
  let before = new Map();
  let ready = false;

  window.awaitResult = (selector, text) => {
    before = new Map([...document.querySelectorAll(selector)].map((e) => [e, e.textContent]));
    sessionStorage.clear();
    sessionStorage.awaited = JSON.stringify({ selector, text });
  };

  function look() {
    if (!ready || !sessionStorage.awaited) return;
    const { selector, text } = JSON.parse(sessionStorage.awaited);
    const isResult = (e) => before.get(e) !== e.textContent && e.textContent.includes(text);
    if (![...document.querySelectorAll(selector)].some(isResult)) return;
    delete sessionStorage.awaited;
    requestAnimationFrame(() => {
      sessionStorage.waited = now() - (sessionStorage.started ?? now(0));
    });
  }

  for (const type of ["click", "keydown", "change"]) {
    addEventListener(type, (event) => (sessionStorage.started ??= now(event.timeStamp)), true);
  }
  addEventListener("DOMContentLoaded", () => {
    ready = true;
    look();
  });
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, changes);
})();
