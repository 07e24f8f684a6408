// Ties the page together. The address says what is selected, and all else follows from it.

/** @param {string} id */
function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

class Viewer {
    /** @param {Facts} facts */
    constructor(facts) {
        this.facts = facts;
        this.stage = new Stage(part("stage"), (number) => this.picked(facts.at(number)));
        this.panel = new Panel(part("panel"), facts, (target) => this.go(target));
        this.search = /** @type {HTMLInputElement} */ (part("search"));
        /** How many steps Back can take without leaving the page. */
        this.depth = -1;
        /** The picture stays where it is for the next address. */
        this.still = false;
        this.listen();
        this.follow();
    }

    /** @param {Fact | undefined} fact */
    picked(fact) {
        this.still = !fact;
        if (fact || location.hash) this.go(fact ?? this.facts.at(numbersOf(this.root(), "data-element")[0]) ?? this.facts.main);
        else this.still = false;
    }

    root() {
        return /** @type {Element} */ (this.stage.svg.querySelector("[data-element]"));
    }

    /** @param {Fact | Finding} target */
    addressOf(target) {
        /** @param {string} text */
        const escaped = (text) => encodeURIComponent(text).replace(/%2F|%3A/g, decodeURIComponent);
        if ("severity" in target) return `#finding=${this.facts.about.findings.indexOf(target) + 1}`;
        if (target.kind === "node") return `#node=${escaped(target.id)}`;
        if (this.facts.isCluster(target)) return `#scope=${escaped(target.id)}`;
        const isPlain = target.kind === "value" && this.facts.named(target.name).length === 1;
        return `#trace=${escaped(target.name)}${isPlain ? "" : `&at=${escaped(target.id)}`}`;
    }

    /** @param {Fact | Finding} target */
    go(target) {
        const address = this.addressOf(target);
        if (address === location.hash) this.follow();
        else location.hash = address;
    }

    follow() {
        const { facts, stage } = this;
        this.depth = history.state ?? this.depth + 1;
        history.replaceState(this.depth, "");
        part("back").toggleAttribute("disabled", this.depth === 0);

        const address = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
        const named = facts.named(address.get("trace"));
        const fact = facts.withId(address.get("at") ?? address.get("node") ?? address.get("scope")) ?? named.at(0);
        const finding = facts.about.findings[Number(address.get("finding")) - 1];
        if (finding) {
            this.showPlaces(facts.allAt(finding.places), finding.text);
            this.panel.showFinding(finding);
        } else if (fact) {
            if (facts.isCluster(fact)) this.showCluster(fact);
            else this.showPlaces([fact], fact.text ?? facts.at(fact.value)?.text ?? `${fact.op} ${fact.name}`);
            this.panel.show(fact, named.filter((other) => other !== fact && other.number !== fact.value));
        } else {
            stage.show(0);
            stage.light([], [], {});
            const [unknown] = address.values();
            const root = facts.at(numbersOf(this.root(), "data-element")[0]) ?? facts.main;
            this.describe(root, unknown ? `The model has nothing called ${unknown}.` : Viewer.advice);
            this.panel.show(root, []);
        }
        this.still = false;
    }

    static advice = "Click a name to see where it is defined, and a box with + to step into it.";

    /** Stays in the picture where that draws the fact. @param {Fact} fact @param {(number: number) => boolean} isDrawn */
    showPictureOf(fact, isDrawn) {
        const { facts, stage } = this;
        const mayStay = stage.shown > 0 || (stage.shown === 0 && !facts.about.traced);
        if (!mayStay || !facts.standIns(fact).some(({ number }) => isDrawn(number))) stage.show(facts.pictureOf(fact));
    }

    /** The innermost thing at or around a fact that is drawn, with what is drawn for it. @param {Fact} fact */
    locate(fact) {
        const { facts, stage } = this;
        for (const around of facts.lineage(fact)) {
            const standIn = facts.standIns(around).find(({ number }) => stage.partsFor(number).length > 0);
            if (standIn) return { around, standIn, parts: stage.partsFor(standIn.number) };
        }
        return undefined;
    }

    /** @param {Fact} cluster */
    showCluster(cluster) {
        const { stage } = this;
        this.showPictureOf(cluster, (number) => stage.isOpen(number));
        const found = this.locate(cluster);
        const isRoot = !found || found.parts[0] === this.root();
        stage.light(isRoot ? [] : found.parts, [], {});
        const isClosed = found && !stage.isOpen(found.standIn.number);
        this.describe(cluster, isClosed ? "This page has no picture of what is inside." : Viewer.advice);
        if (!this.still) stage.start(isRoot ? undefined : found.parts[0].getBBox());
    }

    /** Lights each place; for a value or a read, also the definition and the way from there. @param {Fact[]} places @param {string} caption */
    showPlaces(places, caption) {
        const { facts, stage } = this;
        const first = facts.at(places[0]?.value) ?? places.at(0) ?? facts.main;
        this.showPictureOf(first, (number) => stage.partsFor(number).length > 0);
        /** @type {Set<SVGGElement>[]} */
        const [lit, way] = [new Set(), new Set()];
        let captured = false;
        for (const place of places) {
            const value = facts.at(place.value) ?? place;
            const ends = [value, ...(place.kind === "value" ? facts.readsOf(place) : [place])];
            captured ||= ends.some((end) => end.captured);
            const passed = new Set(ends.flatMap((end) => facts.lineage(end)).flatMap((around) => facts.standIns(around)));
            const parts = new Set([...passed].flatMap(({ number }) => stage.partsFor(number)));
            for (const drawn of parts) way.add(drawn);
            for (const drawn of ends.flatMap((end) => this.locate(end)?.parts ?? []))
                if (facts.isCluster(place) || !drawn.matches(".scope, .group")) lit.add(drawn);
            const isPassed = (/** @type {number} */ target) =>
                passed.has(/** @type {Fact} */ (facts.at(target))) ||
                (facts.at(target)?.kind !== "read" && stage.partsFor(target).some((drawn) => parts.has(drawn)));
            // The lines of a counterpart are those of another value, unless it stands in for this one.
            const drawnValue = this.locate(value)?.standIn;
            for (const { number } of new Set([value, drawnValue?.kind === "value" ? drawnValue : value]))
                for (const wire of stage.wiresOf(number, isPassed)) lit.add(wire);
        }
        stage.light([...lit], [...way], { tracing: lit.size > 0 && first.kind !== "node", captured });
        this.describe(first, caption);
        stage.reveal([...lit]);
    }

    /** Sets the breadcrumbs and the caption. @param {Fact} fact @param {string} caption */
    describe(fact, caption) {
        const { facts, stage } = this;
        const clusters = facts.clustersAround(fact);
        const crumbs = [...new Set([facts.main, ...clusters])].map((cluster) => this.panel.link(cluster, cluster.name));
        part("crumbs").replaceChildren(...crumbs);
        part("crumbs").scrollLeft = part("crumbs").scrollWidth;
        const layer = clusters.find((cluster) => cluster.like !== undefined && !stage.isOpen(cluster.number));
        const drawn = facts.at(layer?.like);
        const likeness = layer && drawn ? `${layer.name} is built like ${drawn.name}, which is drawn here. ` : "";
        part("caption").textContent = likeness + caption;
    }

    listen() {
        const { stage, search } = this;
        const back = () => this.depth > 0 && history.back();
        addEventListener("hashchange", () => this.follow());
        part("back").onclick = back;
        part("smaller").onclick = () => stage.zoomBy(1 / 1.4);
        part("larger").onclick = () => stage.zoomBy(1.4);
        part("fit").onclick = () => stage.fit();
        part("theme").onclick = () => document.documentElement.classList.toggle("dark");
        search.oninput = () => {
            if (search.value.trim()) this.panel.showHits(this.facts.search(search.value), search.value);
            else this.follow();
        };
        search.onkeydown = (event) => {
            const [hit] = event.key === "Enter" && search.value.trim() ? this.facts.search(search.value) : [];
            if (hit) this.go(hit);
            if (hit || event.key === "Escape") stage.frame.focus();
        };
        addEventListener("keydown", (event) => {
            if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return;
            /** @type {Record<string, () => unknown>} */
            const anywhere = {
                "/": () => search.select(),
                "+": () => stage.zoomBy(1.4),
                "=": () => stage.zoomBy(1.4),
                "-": () => stage.zoomBy(1 / 1.4),
                0: () => stage.fit(),
                Backspace: back,
                Escape: () => this.picked(undefined),
            };
            /** @type {Record<string, () => unknown>} */
            const inPicture = {
                ArrowLeft: () => stage.pan(80, 0),
                ArrowRight: () => stage.pan(-80, 0),
                ArrowUp: () => stage.pan(0, 80),
                ArrowDown: () => stage.pan(0, -80),
                Enter: () => stage.activate(event.target),
            };
            const isInPicture = event.target === document.body || stage.frame.contains(document.activeElement);
            const action = anywhere[event.key] ?? (isInPicture ? inPicture[event.key] : undefined);
            if (!action) return;
            event.preventDefault();
            action();
        });
    }
}

if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.classList.add("dark");
Facts.unpack(part("facts").textContent ?? "").then((facts) => new Viewer(facts));
