  return {
    /** @param {HTMLElement} parent What it is centred on. */
    update(parent) {
      const [paused, count] = [match.phase === "paused", countOf(match)];
      const hidden = !paused && !count;
      if (element.hidden !== hidden) element.hidden = hidden;
      if (hidden) return;
      if (element.parentNode !== parent) parent.append(element);
      element.className = `overlay ${paused ? "paused" : "count"}`;
      setText(title, paused ? "Paused" : `${count}`);
      setText(detail, paused ? describePause(session, match) : "");
      resume.hidden = !paused || !mayResume(session, match);
    },
  };
}
