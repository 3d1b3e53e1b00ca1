"""An upload button that reports a file too large to send, which Jupyter would lose in silence."""

import anywidget
import traitlets

MOST_UPLOADED = 10_000_000  # a Jupyter server drops any message of more than 10 MiB


class Upload(anywidget.AnyWidget):
    """Its ``value`` has the file's ``name`` and, unless it is too large, its ``content``."""

    value = traitlets.Dict().tag(sync=True)
    limit = traitlets.Int(MOST_UPLOADED).tag(sync=True)
    _esm = """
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
    """
