// Joins a Viewer to its widget in Python. panels.js and viewer.js are placed above this file.

/** Sends one message at a time, so that a slow rerun never builds up a backlog. */
function outbox(model, setBusy) {
  const waiting = [];
  let busy = false;
  const next = () => {
    setBusy((busy = waiting.length > 0));
    if (busy) model.send(waiting.shift());
  };
  const send = (message, droppable) => {
    const last = waiting.at(-1);
    const alike = last?.type === message.type && last.panel === message.panel;
    if (alike && message.type === "drag" && `${last.handle}` === `${message.handle}`) last.at = message.at;
    else if (alike && message.type === "click") last.points.push(...message.points);
    else if (!(busy && droppable)) waiting.push(message);
    if (!busy) next();
  };
  return { send, next };
}

async function render({ model, el }) {
  const { send, next } = outbox(model, (busy) => viewer.node.classList.toggle("gameai-busy", busy));
  const viewer = new Viewer(send);
  el.append(viewer.node);
  const showError = () => { viewer.error.textContent = model.get("error"); };
  model.on("change:error", showError);
  model.on("change:record", () => viewer.load(model.get("record")));
  model.on("msg:custom", (message) => {
    if (message.type === "done") return next();
    const record = model.get("record");
    const { steps, styles, panels } = message.record;
    // A second view of the same player shares this record, and may have added them already.
    if (record.steps.length < message.total) {
      Object.assign(record, { steps: record.steps.concat(steps), styles, panels });
    }
    viewer.extend(steps.length);
  });
  showError();
  viewer.load(model.get("record"));

  const controls = [];
  for (const reference of model.get("controls")) {
    const control = await model.widget_manager.get_model(reference.replace("IPY_MODEL_", ""));
    controls.push(await model.widget_manager.create_view(control));
    viewer.controls.append(controls.at(-1).el);
    controls.at(-1).trigger("displayed");
  }
  return () => {
    viewer.pause();
    controls.forEach((view) => view.remove());
  };
}

export default { render };
