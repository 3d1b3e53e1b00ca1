// The browser's half of upload.py: a button that sends the chosen file, if it is small enough.

export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    const button = el.appendChild(document.createElement("button"));
    button.className = "jupyter-widgets jupyter-button widget-button";
    button.textContent = "Upload a file";
    button.onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      const fits = file.size <= model.get("limit");
      const content = fits ? new DataView(await file.arrayBuffer()) : null;
      model.set("value", { name: file.name, content, time: Date.now() });
      model.save_changes();
      input.value = ""; // so that the same file can be chosen again after an edit
    };
  },
};
