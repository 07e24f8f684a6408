// The picture: which one is shown, how it is panned and zoomed, and what is lit in it.
/* exported Stage */

/** @param {Element} part @param {string} attribute */
function numbersOf(part, attribute) {
    return part.getAttribute(attribute)?.split(" ").map(Number) ?? [];
}

class Stage {
    static legibleZoom = 9 / 11;
    static largestZoom = 6;
    static titleHeight = 30;

    /** @param {HTMLElement} frame @param {(number: number | undefined) => void} pick Without a number for the background. */
    constructor(frame, pick) {
        this.frame = frame;
        this.pick = pick;
        this.pictures = [frame, ...[...document.querySelectorAll("template")].map((template) => template.content)].map(
            (holder) => /** @type {SVGSVGElement} */ (holder.querySelector("svg")),
        );
        this.shown = -1;
        this.svg = this.pictures[0];
        /** @type {Map<number, SVGGElement[]>} */
        this.drawn = new Map();
        /** The point of the picture that is in the middle of the frame. */
        this.centre = { x: 0, y: 0 };
        this.zoom = 1;
        this.listenToPointers();
        frame.addEventListener("focusin", ({ target }) => {
            if (target instanceof SVGGElement && target.matches(":focus-visible")) this.reveal([target]);
        });
        new ResizeObserver(() => this.update()).observe(frame);
    }

    /** @param {number} picture */
    show(picture) {
        if (picture === this.shown) return;
        const hadFocus = this.frame.contains(document.activeElement);
        this.shown = picture;
        this.svg = this.pictures[picture];
        this.frame.replaceChildren(this.svg);
        if (hadFocus) this.frame.focus();
        this.drawn = new Map();
        for (const part of this.svg.querySelectorAll("g")) {
            for (const number of numbersOf(part, "data-shows")) this.drawn.set(number, [...this.partsFor(number), part]);
            if (part.matches("[data-element]:not(.scope, .group, .label, .port, .title)")) part.tabIndex = 0;
        }
        this.start();
    }

    /** @param {number} number */
    partsFor(number) {
        return this.drawn.get(number) ?? [];
    }

    /** @param {number} number */
    isOpen(number) {
        return this.partsFor(number).some((part) => part.matches(".scope, .group"));
    }

    /** The lines that carry a value to one of the targets. @param {number} value @param {(target: number) => boolean} isTarget */
    wiresOf(value, isTarget) {
        const wires = /** @type {NodeListOf<SVGGElement>} */ (this.svg.querySelectorAll(`[data-values~="${value}"]`));
        return [...wires].filter((wire) => numbersOf(wire, "data-target").every(isTarget));
    }

    /** @param {Element[]} lit @param {Element[]} way Not dimmed. @param {{tracing?: boolean, captured?: boolean}} style */
    light(lit, way, { tracing = false, captured = false }) {
        for (const part of this.svg.querySelectorAll(".lit, .way")) part.classList.remove("lit", "way");
        for (const part of lit) part.classList.add("lit");
        for (const part of way) part.classList.add("way");
        this.svg.classList.toggle("tracing", tracing);
        this.svg.classList.toggle("captured", captured);
    }

    whole() {
        return new DOMRect(0, 0, Number(this.svg.getAttribute("width")), Number(this.svg.getAttribute("height")));
    }

    /** @param {DOMRect} box */
    zoomToFit(box) {
        return Math.min(this.frame.clientWidth / (box.width + 24), this.frame.clientHeight / (box.height + 24));
    }

    /** @param {DOMRect} box @param {number} largest */
    fit(box = this.whole(), largest = 1.25) {
        this.zoom = Math.min(largest, this.zoomToFit(box));
        this.centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        this.update();
    }

    /** Shows all of a box, or its top where it is too tall to be read whole. @param {DOMRect} box */
    start(box = this.whole()) {
        this.fit(box);
        if (this.zoom >= Stage.legibleZoom * 0.75) return;
        this.zoom = Math.min(Stage.legibleZoom, this.frame.clientWidth / (box.width + 24));
        this.centre.y = Math.min(this.centre.y, box.y - 12 + this.frame.clientHeight / this.zoom / 2);
        this.update();
    }

    /** Moves only where a part is out of sight, or too small to read. @param {SVGGElement[]} parts */
    reveal(parts) {
        if (parts.length === 0) return;
        const boxes = parts.map((part) => part.getBBox());
        const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
        const right = Math.max(...boxes.map((box) => box.x + box.width));
        const bottom = Math.max(...boxes.map((box) => box.y + box.height));
        const box = new DOMRect(x, y, right - x, bottom - y);
        const seen = this.visible();
        const isSeen = x >= seen.left && right <= seen.right && y >= seen.top && bottom <= seen.bottom;
        if (!isSeen || this.zoom < Stage.legibleZoom / 2) this.fit(box, Math.max(this.zoom, 1));
    }

    visible() {
        const [width, height] = [this.frame.clientWidth / this.zoom, this.frame.clientHeight / this.zoom];
        return new DOMRect(this.centre.x - width / 2, this.centre.y - height / 2, width, height);
    }

    update() {
        const { x, y, width, height } = this.visible();
        if (width > 0 && height > 0) this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    }

    /** In pixels of the screen. The picture never leaves the frame. @param {number} x @param {number} y */
    pan(x, y) {
        const { width, height } = this.whole();
        this.centre.x = Math.max(0, Math.min(width, this.centre.x - x / this.zoom));
        this.centre.y = Math.max(0, Math.min(height, this.centre.y - y / this.zoom));
        this.update();
    }

    /** @param {number} factor @param {{x: number, y: number}} [fixed] A point of the screen that stays. */
    zoomBy(factor, fixed) {
        const frame = this.frame.getBoundingClientRect();
        const [x, y] = fixed ? [fixed.x - frame.x - frame.width / 2, fixed.y - frame.y - frame.height / 2] : [0, 0];
        const before = this.zoom;
        this.zoom = Math.max(Math.min(1, this.zoomToFit(this.whole())) / 2, Math.min(Stage.largestZoom, before * factor));
        this.pan(x * (1 - this.zoom / before), y * (1 - this.zoom / before));
    }

    /** @param {EventTarget | null} target @param {number} [y] Of the click on the screen. */
    activate(target, y) {
        const part = target instanceof Element ? target.closest("[data-element], .wire") : null;
        const isBackground =
            part?.matches(".scope, .group") && (y ?? 0) > part.getBoundingClientRect().top + Stage.titleHeight * this.zoom;
        if (!part || isBackground) return this.pick(undefined);
        this.pick([...numbersOf(part, "data-element"), ...numbersOf(part, "data-values")][0]);
    }

    listenToPointers() {
        /** @type {Map<number, PointerEvent>} */
        const down = new Map();
        let travelled = 0;
        this.frame.addEventListener("pointerdown", (event) => {
            travelled = down.size > 0 ? Infinity : 0;
            if (event.button === 0) down.set(event.pointerId, event);
        });
        addEventListener("pointermove", (event) => {
            const before = down.get(event.pointerId);
            if (!before) return;
            down.set(event.pointerId, event);
            const other = [...down.values()].find((pointer) => pointer !== event);
            const distance = (/** @type {PointerEvent} */ from, /** @type {PointerEvent} */ to) =>
                Math.hypot(to.x - from.x, to.y - from.y);
            travelled += distance(before, event);
            if (other) this.zoomBy(distance(other, event) / Math.max(1, distance(other, before)), other);
            else this.pan(event.x - before.x, event.y - before.y);
        });
        addEventListener("pointerup", (event) => down.delete(event.pointerId));
        addEventListener("pointercancel", (event) => down.delete(event.pointerId));
        this.frame.addEventListener("click", (event) => {
            if (travelled < 6) this.activate(event.target, event.y);
        });
        this.frame.addEventListener(
            "wheel",
            (event) => {
                event.preventDefault();
                if (event.shiftKey) this.pan(0, -event.deltaY - event.deltaX);
                else this.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event);
            },
            { passive: false },
        );
    }
}
