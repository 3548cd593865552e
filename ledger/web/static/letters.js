// A player's letters are read once they have been shown, and a letter that is sent twice goes once.
(() => {
  function settle() {
    const key = document.querySelector("[data-new-key]");
    if (key) key.value ||= crypto.getRandomValues(new Uint32Array(3)).join("-");
    const read = document.querySelector("#read[hidden]");
    if (read) fetch(read.action, { method: "POST", body: new FormData(read), headers: { Accept: "application/json" }, keepalive: true }).catch(() => null);
  }
  document.addEventListener("redrawn", settle);
  settle();
})();
