// "Save picture" draws a chart or a table again on white, at one width on every screen, with its title and source.
window.savePicture ??= (() => {
  const WIDTH = 1060, MARGINS = 64, SHARPNESS = 2, INK = "#222";

  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };

  function inSvg(tag, height, child) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    made.setAttribute("width", WIDTH);
    made.setAttribute("height", height);
    made.append(child);
    return made;
  }

  async function onWhite(plot) {
    const axis = { ticks: "", ticklabelstandoff: 5, gridcolor: "#e4e4e4", zerolinecolor: "#bbb", title: { standoff: 12 } };
    const layout = {
      ...plot.layout,
      template: { layout: { xaxis: { ...axis, showgrid: false }, yaxis: axis } },
      font: { family: "Arial, sans-serif", size: 12, color: INK },
      annotations: plot.layout.annotations?.map(note => ({ ...note, font: { ...note.font, color: INK } })),
      paper_bgcolor: "white",
      plot_bgcolor: "white",
    };
    const data = plot.data.map(trace => ({ ...trace, textfont: { ...trace.textfont, color: INK } }));
    const size = { width: WIDTH - MARGINS, height: plot.clientHeight };
    const drawn = await Plotly.toImage({ data, layout }, { format: "svg", imageDataOnly: true, ...size });
    return new DOMParser().parseFromString(drawn, "image/svg+xml").documentElement;
  }

  async function contents(frame) {
    const plot = frame.querySelector(".js-plotly-plot");
    if (plot) return [await onWhite(plot)];
    return [...frame.querySelectorAll("[data-testid=stHtml] > *")].map(part => part.cloneNode(true));
  }

  // The shadow root keeps the page's own styles from changing the height.
  function heightOf(sheet) {
    const host = document.body.appendChild(element("div"));
    host.style = "position: fixed; visibility: hidden";
    host.attachShadow({ mode: "open" }).append(sheet);
    const height = sheet.offsetHeight;
    host.remove();
    return height;
  }

  async function asPng(sheet) {
    const height = heightOf(sheet), image = new Image();
    const svg = inSvg("svg", height, inSvg("foreignObject", height, sheet));
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = Object.assign(element("canvas"), { width: WIDTH * SHARPNESS, height: height * SHARPNESS });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  }

  return async event => {
    const button = event.target.closest?.(".save-picture");
    if (!button) return;
    const [name, title, subject, source] = JSON.parse(decodeURIComponent(button.dataset.words));
    const sheet = element(
      "div",
      element("style", document.getElementById("touchline-style").textContent),
      element("header", element("h1", title), element("p", subject)),
      ...(await contents(document.querySelector(`.st-key-picture-${name}`))),
      element("footer", source),
    );
    Object.assign(sheet, { className: "picture", style: `width: ${WIDTH}px` });
    Object.assign(element("a"), { href: await asPng(sheet), download: `${name}.png` }).click();
  };
})();
document.addEventListener("click", window.savePicture);
