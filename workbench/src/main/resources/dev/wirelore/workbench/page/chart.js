// Points on two axes. uPlot gives the axes and the pointer. The points are painted here, since its
// series hold one value for each x.
import { make } from "./dom.js";
import { go } from "./state.js";

const REACH_PIXELS = 14;
const FONT_PIXELS = 11;
const FONT = `${FONT_PIXELS}px system-ui, sans-serif`;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = FONT;

/** @param {string[]} labels */
const widest = (labels) => Math.max(0, ...labels.map((label) => ruler.measureText(label).width));

/**
 * The range of an axis, in a unit that keeps it within the magnitudes that uPlot can label.
 * @param {Point[]} points @param {number} axis
 */
function extent(points, axis) {
  let [min, max] = [Infinity, -Infinity];
  for (const point of points) [min, max] = [Math.min(min, point[axis]), Math.max(max, point[axis])];
  const size = Math.max(-min, max);
  const unit = size >= 1e13 || (size > 1e-300 && size < 1e-5) ? 10 ** Math.floor(Math.log10(size)) : 1;
  const margin = Math.max((max / unit - min / unit) * 0.05 || 1, (size / unit) * 1e-12, 1e-12);
  const whole = unit === 1 && points.every((point) => Number.isInteger(point[axis]));
  return { min: min / unit - margin, max: max / unit + margin, unit, whole };
}

export class Chart {
  /** @type {Scene} */
  scene = { points: [], marks: [], describe: () => "" };
  #box;
  #tip = make("div", "tip");
  /** @type {import("uplot") | undefined} */
  #plot;
  #extents = [extent([], 0), extent([], 1)];
  /** @type {{min: number, max: number}[] | undefined} */
  #zoom;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    box.classList.add("chart");
    box.append(this.#tip);
    addEventListener("wirelore:look-changed", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  /** @param {Scene} scene @param {boolean} sameAxes whether a zoom still means the same */
  show(scene, sameAxes) {
    if (scene.points !== this.scene.points) {
      const extents = [extent(scene.points, 0), extent(scene.points, 1)];
      if (extents.some(({ unit }, axis) => unit !== this.#extents[axis].unit)) this.#zoom = undefined;
      this.#extents = extents;
    }
    if (!sameAxes) this.#zoom = undefined;
    this.scene = scene;
    this.#draw();
  }

  /** A point's place in CSS pixels, from the corner of the area inside the axes. @param {Point} point */
  place(point) {
    return ["x", "y"].map(
      (scale, axis) => this.#plot?.valToPos(point[axis] / this.#extents[axis].unit, scale) ?? Number.NaN,
    );
  }

  #draw() {
    const size = { width: this.#box.clientWidth, height: this.#box.clientHeight };
    if (this.scene.points.length === 0) {
      this.#plot?.destroy();
      this.#plot = undefined;
      return;
    }
    if (size.width === 0 || size.height === 0) return;
    this.#plot ??= this.#create(size);
    const ranges = this.#ranges(size);
    this.#plot.batch(() => {
      this.#plot?.setSize(size);
      this.#plot?.setScale("x", ranges[0]);
      this.#plot?.setScale("y", ranges[1]);
    });
  }

  /** @param {{width: number, height: number}} size */
  #ranges({ width, height }) {
    const ranges = (this.#zoom ?? this.#extents).map(({ min, max }) => ({ min, max }));
    if (!this.scene.square || this.#extents[0].unit !== this.#extents[1].unit) return ranges;
    // Less the room that the axes usually take.
    const pixels = [Math.max(1, width - 60), Math.max(1, height - 32)];
    const scale = Math.max(...ranges.map(({ min, max }, axis) => (max - min) / pixels[axis]));
    return ranges.map(({ min, max }, axis) => ({
      min: (min + max - scale * pixels[axis]) / 2,
      max: (min + max + scale * pixels[axis]) / 2,
    }));
  }

  /** @param {number} axis @param {number[]} ticks */
  #labels(axis, ticks) {
    const { unit, whole } = this.#extents[axis];
    return ticks.map((tick) =>
      whole && !Number.isInteger(tick) ? "" : String(Number((tick * unit).toPrecision(14))),
    );
  }

  /** The room that a label of the x axis needs, however long the numbers in view are. */
  #labelRoom() {
    const { min, max } = (this.#zoom ?? this.#extents)[0];
    const decimals = Math.min(14, Math.max(0, Math.ceil(1 - Math.log10(max - min))));
    const exponent = this.#extents[0].unit === 1 ? "" : "000000000000";
    return widest([min, max].map((end) => end.toFixed(decimals) + exponent));
  }

  /** @param {{width: number, height: number}} size */
  #create(size) {
    /** @returns {import("uplot").Axis} */
    const axis = (/** @type {number} */ index) => ({
      font: FONT,
      stroke: () => getComputedStyle(this.#box).color,
      grid: { stroke: "#8882", width: 1 },
      ticks: { show: false },
      values: (_, ticks) => this.#labels(index, ticks),
    });
    const halfLabel = () => Math.ceil(this.#labelRoom() / 2) + 4;
    /** @type {import("uplot").Scale} */
    const scale = { time: false, auto: false, range: (_, min, max) => [min, max] };
    /** @type {import("uplot").Options} */
    const options = {
      ...size,
      legend: { show: false },
      padding: [8, halfLabel, 0, 0],
      scales: { x: scale, y: scale },
      axes: [
        { ...axis(0), size: 24, space: () => this.#labelRoom() + 12 },
        { ...axis(1), size: (_, labels) => Math.max(halfLabel(), Math.ceil(widest(labels ?? [])) + 10) },
      ],
      series: [{}, { paths: () => null, points: { show: false } }],
      cursor: {
        x: false,
        y: false,
        points: { show: false },
        drag: { x: true, y: true, setScale: false, dist: 6 },
      },
      hooks: { draw: [(plot) => this.#paint(plot)], setSelect: [(plot) => this.#zoomIn(plot)] },
    };
    const corners = [0, 1].map((at) => [this.#extents[at].min, this.#extents[at].max]);
    const plot = new uPlot(options, [corners[0], corners[1]], this.#box);
    this.#listen(plot.over);
    return plot;
  }

  /** @param {HTMLElement} area */
  #listen(area) {
    let pressed = [0, 0];
    area.onpointerdown = (event) => {
      pressed = [event.clientX, event.clientY];
    };
    area.onpointerup = (event) => {
      const still = Math.hypot(event.clientX - pressed[0], event.clientY - pressed[1]) < 6;
      const point = still && event.button === 0 && this.#nearest(area, event);
      if (point) go({ n: point[2] });
    };
    area.onpointermove = (event) => {
      const point = event.buttons === 0 && this.#nearest(area, event);
      this.#tip.textContent = point ? `#${point[2]}  ${this.scene.describe(point)}` : "";
      area.style.cursor = point ? "pointer" : "crosshair";
    };
    area.onpointerleave = () => this.#tip.replaceChildren();
    area.addEventListener("dblclick", () => {
      this.#zoom = undefined;
      this.#draw();
    });
  }

  /** @param {HTMLElement} area @param {PointerEvent} event */
  #nearest(area, event) {
    const corner = area.getBoundingClientRect();
    let [found, least] = [/** @type {Point | undefined} */ (undefined), REACH_PIXELS];
    for (const point of this.scene.points) {
      const [x, y] = this.place(point);
      const distance = Math.hypot(corner.left + x - event.clientX, corner.top + y - event.clientY);
      if (distance < least) [found, least] = [point, distance];
    }
    return found;
  }

  /** @param {import("uplot")} plot */
  #zoomIn(plot) {
    const { left, top, width, height } = plot.select;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    const zoom = [
      { min: plot.posToVal(left, "x"), max: plot.posToVal(left + width, "x") },
      { min: plot.posToVal(top + height, "y"), max: plot.posToVal(top, "y") },
    ];
    if (zoom.some(({ min, max }) => max - min <= Math.max(-min, max, 1) * 1e-12)) return;
    this.#zoom = zoom;
    this.#draw();
  }

  /** @param {import("uplot")} plot */
  #paint({ ctx, bbox }) {
    const style = getComputedStyle(this.#tip);
    const colour = this.scene.colour ?? (() => style.borderColor);
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    ctx.clip();
    ctx.setTransform(uPlot.pxRatio, 0, 0, uPlot.pxRatio, bbox.left, bbox.top);
    ctx.lineWidth = 1.2;
    ctx.globalAlpha = 0.55;
    for (const line of this.scene.lines ?? []) {
      ctx.beginPath();
      for (const [x, y] of line.map((point) => this.place(point))) ctx.lineTo(x, y);
      ctx.strokeStyle = colour(line[0]);
      ctx.stroke();
    }
    ctx.globalAlpha = 1;
    const side = this.scene.points.length > 2000 ? 2 : 4;
    let last = "";
    for (const point of this.scene.points) {
      const [x, y] = this.place(point);
      if (colour(point) !== last) ctx.fillStyle = last = colour(point);
      ctx.fillRect(x - side / 2, y - side / 2, side, side);
    }
    this.#paintMarks(ctx, bbox.width / uPlot.pxRatio, colour, style);
    ctx.restore();
  }

  /**
   * A caption that would cover an earlier one is left to the pointer's tip.
   * @param {CanvasRenderingContext2D} ctx @param {number} width
   * @param {(point: Point) => string} colour @param {CSSStyleDeclaration} style
   */
  #paintMarks(ctx, width, colour, style) {
    /** @type {{left: number, right: number, y: number}[]} */
    const captions = [];
    Object.assign(ctx, { font: FONT, textAlign: "left", textBaseline: "middle", lineJoin: "round" });
    for (const { point, strong } of this.scene.marks) {
      const [x, y] = this.place(point);
      Object.assign(ctx, { lineWidth: strong ? 2 : 1.5, strokeStyle: strong ? style.color : colour(point) });
      ctx.beginPath();
      ctx.arc(x, y, strong ? 7 : 4.5, 0, 2 * Math.PI);
      ctx.stroke();
    }
    for (const { point, text } of this.scene.marks) {
      const [x, y] = this.place(point);
      if (!text || x < 0 || x > width || captions.length >= 200) continue;
      const length = widest([text]);
      const left = x + 10 + length > width ? x - 10 - length : x + 10;
      const right = left + length;
      if (captions.some((at) => at.left < right && at.right > left && Math.abs(at.y - y) <= FONT_PIXELS))
        continue;
      captions.push({ left, right, y });
      Object.assign(ctx, { lineWidth: 3, strokeStyle: style.backgroundColor, fillStyle: style.color });
      ctx.strokeText(text, left, y);
      ctx.fillText(text, left, y);
    }
  }
}
