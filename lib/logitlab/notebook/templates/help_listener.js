export default {
  initialize({ model }) {
    const stop = () => document.removeEventListener("toggle", tell, true);
    function tell({ target }) {
      try {
        if (target.open && target.dataset.help) model.send({ ...target.dataset });
      } catch {
        stop(); // its kernel has gone, and the next one has a listener of its own
      }
    }
    document.addEventListener("toggle", tell, true);
    return stop;
  },
};
