// A slider over a record from scene.py. panels.js is placed above this file.

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "space" };

function button(text, label, action) {
  const node = make("button", { type: "button", title: label, "aria-label": label }, text);
  node.onclick = action;
  return node;
}

/** Shows records. It knows nothing of Jupyter: whatever the reader does goes to `send`. */
class Viewer {
  constructor(send) {
    this.send = send;
    this.views = [];
    this.at = -1;
    const part = (name, attributes) => (this[name] = make("div", { class: `gameai-${name}`, ...attributes }));
    this.slider = make("input", { type: "range", min: 0, value: 0, "aria-label": "Step" });
    this.slider.oninput = () => this.jump(+this.slider.value);
    this.playButton = button("Play", "Play or pause", () => this.toggle());
    this.speed = make("select", { "aria-label": "Speed" },
      ...[0.25, 0.5, 1, 2, 4, 16].map((times) => make("option", { value: times }, `${times}×`)));
    this.speed.value = 1;
    part("transport").append(
      this.playButton,
      button("‹", "Step back", () => this.jump(this.at - 1)),
      button("›", "Step forward", () => this.jump(this.at + 1)),
      make("div", { class: "gameai-track" }, part("marks"), this.slider),
      part("counter"),
      this.speed,
    );
    this.node = make("div", { class: "gameai-player", tabindex: 0, "data-lm-suppress-shortcuts": true },
      part("title"), part("controls"), part("panels"), part("caption", { "aria-live": "polite" }),
      part("error", { role: "alert" }), part("keys"), this.transport, part("legend"));
    this.transport.hidden = true;
    this.node.onkeydown = (event) => this.press(event);
    // Left alone, the notebook would take the focus, and the keys with it.
    this.node.onmousedown = (event) => {
      if (this.controls.contains(event.target)) return;
      event.stopPropagation();
      this.node.focus({ preventScroll: true });
    };
  }

  get last() {
    return this.record.steps.length - 1;
  }

  /** Show a new record. A reader who has moved the slider keeps their place. */
  load(record) {
    if (!record.steps) return;
    const fresh = !this.record || record.keys.length || !this.last;
    const step = fresh ? record.opensAt : this.at === this.last ? Infinity : this.at;
    this.record = record;
    this.title.textContent = record.title;
    this.legend.replaceChildren(...record.legend.map(([style, meaning]) =>
      make("span", {}, swatch(record.styles[style]), meaning)));
    const keys = record.keys.map(([key, label]) => {
      const node = button(label, label, () => this.send({ type: "key", key }));
      node.append(make("kbd", {}, KEY_NAMES[key] ?? key));
      return node;
    });
    const restart = button("Start again", "Start again", () => this.send({ type: "restart" }));
    this.keys.replaceChildren(...keys, ...(keys.length && record.restarts ? [restart] : []));
    this.refit();
    this.seek(step);
  }

  /** Carry on from the old last step into the `added` ones. */
  extend(added) {
    this.refit();
    this.seek(this.last - added + 1);
    if (added > 1) this.play();
  }

  refit() {
    const { panels, steps } = this.record;
    this.views.splice(panels.length).forEach((view) => view.node.remove());
    panels.forEach((spec, n) => {
      const old = this.views[n];
      if (JSON.stringify(old?.spec) === JSON.stringify(spec)) return; // kept, as it may hold a drag
      this.views[n] = new PanelView(spec, n, this.send);
      if (old) old.node.replaceWith(this.views[n].node);
      else this.panels.append(this.views[n].node);
    });
    this.at = Infinity; // so that the next seek starts from the beginning
    this.slider.max = this.last;
    this.transport.hidden = !this.last;
    this.marks.replaceChildren(...steps.flatMap(([caption, mark], n) => {
      if (!mark) return [];
      const node = button(mark, caption, () => this.jump(n));
      node.style.left = `${(100 * n) / (this.last || 1)}%`;
      return node;
    }));
  }

  seek(step) {
    step = Math.max(0, Math.min(step, this.last));
    if (step < this.at) {
      this.views.forEach((view) => view.rewind());
      this.at = -1;
    }
    while (this.at < step) {
      const [, , changes] = this.record.steps[++this.at];
      this.views.forEach((view, n) => view.apply(changes[n]));
    }
    this.views.forEach((view) => view.flush(this.record.styles));
    this.caption.textContent = this.record.steps[step][0];
    this.counter.textContent = `${step} / ${this.last}`;
    this.slider.value = step;
  }

  jump(step) {
    this.pause();
    this.seek(step);
  }

  toggle() {
    if (this.frame) return this.pause();
    if (this.at === this.last) this.seek(0);
    this.play();
  }

  play() {
    this.pause();
    this.playButton.textContent = "Pause";
    let owed = 0;
    let before = performance.now();
    const tick = (now) => {
      owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * this.record.rate * this.speed.value;
      before = now;
      if (owed >= 1) this.seek(this.at + Math.floor(owed));
      owed %= 1;
      if (this.at === this.last) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.playButton.textContent = "Play";
  }

  press(event) {
    const typing = this.controls.contains(event.target) || event.target === this.speed;
    if (typing) event.stopPropagation();
    if (typing || !this.record || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const moves = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: this.last };
    if (this.record.keys.some(([bound]) => bound === key)) this.send({ type: "key", key }, event.repeat);
    else if (key in moves) this.jump(moves[key]);
    else if (key === " " && event.target.tagName !== "BUTTON") this.toggle();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
