// Turns the reader's gestures into actions for the worker, and shows its replies. This is a classic
// script, since a module would not load from file:// even to say that nothing else can.
{
  const script = document.currentScript;
  const root = document.querySelector(".playground");
  const ui = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((e) => [e.dataset.part, e]));
  const figure = root.querySelector("perceptron-figure");
  const KEYS = {
    arrowleft: (by) => ["nudge", -by, 0],
    arrowright: (by) => ["nudge", by, 0],
    arrowup: (by) => ["nudge", 0, by],
    arrowdown: (by) => ["nudge", 0, -by],
    n: () => ["skip", 1],
    p: () => ["skip", -1],
    a: () => ["add", label()],
    r: () => ["relabel"],
    delete: () => ["remove"],
    backspace: () => ["remove"],
    u: () => ["undo"],
  };

  let shown = JSON.parse(script.dataset.first);
  let worker = null;
  let waiting = [];
  let drag = null;
  let addressTimer;

  // One request is out at a time and takes every action that has piled up, so nothing lags behind.
  function act(...action) {
    if (root.dataset.state !== "ready") return;
    waiting.push(action);
    if (root.ariaBusy !== "true") send();
  }

  function send(extras) {
    root.ariaBusy = "true";
    worker.postMessage({ actions: waiting, ...extras });
    waiting = [];
  }

  function setState(state, message = "") {
    root.dataset.state = state;
    ui.status.textContent = message;
    for (const fieldset of root.querySelectorAll("fieldset")) fieldset.disabled = state !== "ready";
    ui.board.inert = state !== "ready";
  }

  function start() {
    setState("loading", "Downloading Python");
    ui.progress.value = 0;
    worker = new Worker(new URL(script.dataset.worker, script.src), { type: "module" });
    worker.onerror = () => fail("its worker script could not be loaded");
    worker.onmessage = ({ data }) => {
      if (data.failure) return fail(data.failure);
      if (data.reply) return receive(JSON.parse(data.reply));
      if (data.stage) ui.progress.removeAttribute("value");
      else ui.progress.value = data.loaded / data.total;
      const text = data.stage ?? `Downloading Python: ${10 * Math.floor(10 * ui.progress.value)}%`;
      if (ui.status.textContent !== text) ui.status.textContent = text;
    };
    // After a failure, the new worker takes up the points that are on the board.
    waiting = [["open", shown.link], ...(linked() ? [["open", linked()]] : [])];
    send(JSON.parse(script.dataset.load));
  }

  function fail(reason) {
    worker.terminate();
    root.ariaBusy = "false";
    remember();
    ui.start.textContent = "Try again";
    const advice =
      root.dataset.state === "ready" ? "Your points are kept." : "Check your connection, or reload the page.";
    setState("failed", `The playground stopped: ${reason}. ${advice}`);
  }

  function receive(reply) {
    const first = root.dataset.state !== "ready";
    shown = reply;
    root.ariaBusy = "false";
    if (waiting.length) send();
    if (first) setState("ready");
    if (reply.figure) {
      figure.figure = JSON.parse(reply.figure);
      clearTimeout(addressTimer); // browsers limit how often the address may change
      addressTimer = setTimeout(remember, 300);
      ui.link.hidden = true;
      ui.copied.textContent = "";
    }
    show();
    if (first && root.contains(document.activeElement)) ui.board.focus({ preventScroll: true });
  }

  function show() {
    for (const [name, text] of Object.entries(shown.words ?? {})) ui[name].textContent = text;
    ui.described.textContent = shown.described;
    ui.notice.textContent = shown.notice ?? "";
    ui.preset.value = shown.preset;
    ui.bias.checked = shown.bias;
    ui.undo.disabled = !shown.undo;
    ui.relabel.disabled = ui.remove.disabled = ui.save.disabled = !shown.points.length;
    const { board } = ui;
    while (board.children.length > shown.points.length) board.lastChild.remove();
    while (board.children.length < shown.points.length) board.append(document.createElement("span"));
    shown.points.forEach((point, row) => {
      board.children[row].classList.toggle("chosen", row === shown.chosen);
      if (board.children[row] !== drag?.handle) place(board.children[row], point);
    });
  }

  // The board is a clear sheet over the figure's plot, with a handle over each point.
  function cover() {
    const [plot, outer] = [figure.plotBox(), root.getBoundingClientRect()];
    const box = { left: plot.x - outer.x, top: plot.y - outer.y, size: plot.width };
    for (const [name, pixels] of Object.entries(box)) root.style.setProperty(`--${name}`, `${pixels}px`);
  }

  function borrowColours() {
    for (const name of figure.style) root.style.setProperty(name, figure.style.getPropertyValue(name));
  }

  function place(handle, [x, y]) {
    const [low, high] = figure.scene.panels[0].xlim;
    const percent = (value) => `${Math.max(0, Math.min(100, (100 * (value - low)) / (high - low)))}%`;
    Object.assign(handle.style, { left: percent(x), bottom: percent(y) });
  }

  function pointedAt({ clientX, clientY }) {
    const [low, high] = figure.scene.panels[0].xlim;
    const { left, bottom, width } = figure.plotBox();
    return [clientX - left, bottom - clientY].map((pixels) => low + ((high - low) * pixels) / width);
  }

  function label() {
    return Number(root.querySelector("[name=label]:checked").value);
  }

  // What follows the #, unless it names a place on the page.
  function linked() {
    const text = location.hash.slice(1);
    return text && !document.getElementById(text) ? text : "";
  }

  function remember() {
    if (root.dataset.state === "ready") history.replaceState(null, "", `#${shown.link}`);
  }

  ui.board.onpointerdown = (event) => {
    if (event.target === ui.board || event.button || drag) return;
    // Handles overlap in a crowd, and the reader means the nearest point.
    const [x, y] = pointedAt(event);
    const distances = shown.points.map(([px, py]) => Math.hypot(px - x, py - y));
    const row = distances.lastIndexOf(Math.min(...distances));
    drag = { handle: ui.board.children[row], from: event, moved: false };
    drag.handle.setPointerCapture(event.pointerId);
    act("choose", row);
  };
  ui.board.onpointermove = (event) => {
    if (event.pointerId !== drag?.from.pointerId) return;
    drag.moved ||= Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) > 4;
    if (!drag.moved) return;
    place(drag.handle, pointedAt(event));
    act("move", ...pointedAt(event));
  };
  ui.board.onpointerup = ui.board.onpointercancel = (event) => {
    if (event.pointerId !== drag?.from.pointerId) return;
    drag = null;
    if (root.ariaBusy !== "true") show();
  };
  ui.board.onclick = (event) => {
    if (event.target === ui.board) act("add", label(), ...pointedAt(event));
  };
  ui.board.ondblclick = (event) => {
    if (event.target !== ui.board) act("relabel");
  };
  ui.board.onkeydown = (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(...action(event.shiftKey ? 5 : 1));
  };

  ui.start.onclick = () => {
    ui.cover.focus({ preventScroll: true });
    start();
  };
  ui.preset.onchange = () => act("preset", ui.preset.value);
  ui.bias.onchange = () => act("bias", ui.bias.checked);
  for (const name of ["relabel", "remove", "undo"]) ui[name].onclick = () => act(name);
  ui.copy.onclick = async () => {
    remember();
    Object.assign(ui.link, { hidden: false, value: location.href }).select();
    try {
      await navigator.clipboard.writeText(location.href);
      ui.copied.textContent = "Link copied.";
    } catch {
      ui.copied.textContent = "Copy this link:";
    }
  };
  ui.save.onclick = () => {
    const href = `data:text/csv,${encodeURIComponent(shown.csv)}`;
    Object.assign(document.createElement("a"), { href, download: "points.csv" }).click();
  };

  function invite() {
    if (location.protocol === "file:") {
      setState(
        "unavailable",
        "Browsers do not run the playground from a file. In the built book’s folder, run " +
          "“python -m http.server”, and open the address that it prints.",
      );
    } else {
      const opening = linked() ? "Start to open the points in your link. " : "";
      setState("idle", `${opening}This loads ${script.dataset.size} of Python.`);
    }
  }

  addEventListener("hashchange", () => {
    if (root.dataset.state === "idle") invite();
    if (!linked()) return;
    clearTimeout(addressTimer);
    if (root.dataset.state === "loading") waiting.push(["open", linked()]);
    else act("open", linked());
  });
  figure.addEventListener("draw", cover);
  new MutationObserver(borrowColours).observe(figure, { attributeFilter: ["style"] });
  borrowColours();
  invite();
  customElements.whenDefined("perceptron-figure").then(() => {
    figure.figure = JSON.parse(figure.querySelector("script").textContent); // the layout has changed
    show();
  });
}
