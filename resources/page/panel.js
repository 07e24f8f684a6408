// The words beside the picture. Names enter the page only as text nodes.
/* exported Panel */

/** @param {string} name @param {(Node | string)[]} children */
function html(name, ...children) {
    const element = document.createElement(name);
    element.append(...children);
    return element;
}

class Panel {
    static rowsAtOnce = 30;

    /** @param {HTMLElement} frame @param {Facts} facts @param {(target: Fact | Finding) => void} go */
    constructor(frame, facts, go) {
        this.frame = frame;
        this.facts = facts;
        this.go = go;
    }

    /** @param {Fact | Finding | undefined} target @param {string} text @param {boolean} [captured] */
    link(target, text, captured) {
        if (!target) return html("span", text);
        const button = html("button", text);
        button.className = captured ? "link captured" : "link";
        button.onclick = () => this.go(target);
        return button;
    }

    /** @param {string} colour The name of a role or a severity. @param {string} text */
    tag(colour, text = colour) {
        const tag = html("span", text);
        tag.className = "tag";
        tag.style.setProperty("--tag", `var(--${colour})`);
        return tag;
    }

    /** @param {Fact} fact */
    row(fact) {
        const detail = fact.op ?? (this.facts.at(fact.value) ?? fact).type ?? fact.text ?? "";
        return [this.link(fact, fact.name, fact.captured), html("small", detail)];
    }

    /** The same with its place. @param {Fact} fact @param {string} [text] */
    placedRow(fact, text = fact.name) {
        const place = this.facts.clustersAround(this.facts.at(fact.parent)).map((cluster) => cluster.name);
        return [this.link(fact, text, fact.captured), html("small", `${fact.op ?? fact.kind} in ${place.join(" › ") || "the model"}`)];
    }

    /** @template Item @param {string} title @param {Item[]} items @param {(item: Item) => (Node | string)[]} rowOf */
    section(title, items, rowOf) {
        if (items.length === 0) return;
        const list = html("ul");
        const more = html("button");
        more.className = "link";
        const extend = () => {
            const end = Math.max(Panel.rowsAtOnce, 4 * list.children.length);
            list.append(...items.slice(list.children.length, end).map((item) => html("li", ...rowOf(item))));
            more.textContent = `${items.length - list.children.length} more`;
            more.hidden = list.children.length === items.length;
        };
        more.onclick = extend;
        extend();
        this.frame.append(html("h2", title), list, more);
    }

    /** @param {string} title @param {(string | undefined)[]} lines */
    begin(title, ...lines) {
        this.frame.replaceChildren(html("h1", title), ...lines.flatMap((line) => (line ? html("p", line) : [])));
        this.frame.scrollTop = 0;
    }

    /** @param {Fact[]} hits @param {string} query */
    showHits(hits, query) {
        this.begin(hits.length > 0 ? query : `Nothing matches ${query}`);
        this.section(`${hits.length} found`, hits, (hit) => this.placedRow(hit));
    }

    /** @param {Finding} finding */
    showFinding(finding) {
        this.begin(`Finding: ${finding.severity}`, finding.text, `Repair: ${finding.repair}`);
        this.section("Places", this.facts.allAt(finding.places), (place) => this.placedRow(place));
    }

    /** @param {Fact} fact @param {Fact[]} namesakes */
    show(fact, namesakes) {
        const { facts } = this;
        const value = facts.at(fact.value) ?? fact;
        if (fact === facts.main) this.begin(document.title, facts.about.origin, fact.text, ...facts.about.omissions);
        else this.begin(fact.name, fact.op, value.type, fact.kind === "node" || facts.isCluster(fact) ? fact.text : "");
        const isHere = (/** @type {number} */ place) =>
            fact === facts.main || facts.lineage(facts.at(place)).some((holder) => holder === fact || holder === value);
        const notes = facts.about.notes.filter((note) => isHere(note.place));
        this.section("Notes", notes, (note) => [this.link(facts.at(note.place), note.text)]);
        const findings = facts.about.findings.filter((finding) => finding.places.some(isHere));
        const [hints, faults] = [true, false].map((hint) => findings.filter(({ severity }) => (severity === "hint") === hint));
        const findingRow = (/** @type {Finding} */ finding) => [this.tag(finding.severity), this.link(finding, finding.text)];
        this.section("Findings", faults, findingRow);
        if (facts.isCluster(fact)) this.describeCluster(fact);
        else if (fact.kind === "node") this.describeNode(fact);
        else this.describeValue(value, fact);
        this.section("Others of this name", namesakes, (namesake) => this.placedRow(namesake));
        this.section("Harmless hints", hints, findingRow);
    }

    /** @param {Fact} cluster */
    describeCluster(cluster) {
        const { facts } = this;
        for (const captured of [true, false]) {
            const roles = (cluster.roles ?? []).filter((entry) => entry.captured === captured);
            this.section(captured ? "Captured from outside" : "Inputs, outputs and state", roles, (entry) => [
                this.tag(entry.role, entry.role + (entry.guessed ? "?" : "")),
                this.link(facts.at(entry.value), entry.name, captured),
                html("small", [facts.at(entry.value)?.type, entry.reason].filter(Boolean).join(" · ")),
            ]);
        }
        const row = this.row.bind(this);
        const captures = cluster === facts.main ? facts.all.filter((read) => read.captured) : [];
        this.section("Captured reads", captures, (read) => this.placedRow(read));
        this.section(cluster.kind === "stack" ? "Layers" : "Groups", facts.partsOf(cluster, "group", "stack", "scope"), row);
        this.section("Functions", cluster === facts.main ? facts.partsOf(undefined, "scope").slice(1) : [], row);
        this.section("Calls", facts.all.filter((node) => node.callee === cluster.number), (call) => this.placedRow(call));
        this.section("Nodes", facts.partsOf(cluster, "node"), row);
        const isListed = (/** @type {Fact} */ value) => cluster.roles?.some((entry) => entry.value === value.number);
        this.section("Weights", facts.partsOf(cluster, "value").filter((value) => !isListed(value)), row);
    }

    /** @param {Fact} node */
    describeNode(node) {
        const row = this.row.bind(this);
        this.section("Step into", [...this.facts.partsOf(node, "scope"), ...this.facts.allAt([node.callee ?? -1])], row);
        this.section("Inputs", this.facts.partsOf(node, "read"), row);
        this.section("Outputs", this.facts.partsOf(node, "value"), row);
        this.section("Attributes", node.attributes ?? [], (attribute) => [attribute]);
    }

    /** @param {Fact} value @param {Fact} selected The value, or one of its reads. */
    describeValue(value, selected) {
        const { facts } = this;
        const around = facts.lineage(value);
        const way = facts.lineage(selected).filter((step) => step.kind !== "read" && !around.includes(step));
        const holder = value.kind === "value" ? facts.allAt([value.parent ?? -1]) : [];
        this.section("Defined by", holder, (definer) => this.row(definer));
        this.section("The way to this read", selected.captured ? way.reverse() : [], (step) => this.row(step));
        this.section("Comes from", value.sources ?? [], ({ read, text }) => [this.link(facts.at(read), text)]);
        this.section("Read by", value.kind === "value" ? facts.readsOf(value) : [value], (read) => {
            const reader = facts.at(read.parent) ?? read;
            if (reader.kind === "scope") return [this.link(read, `an output of ${reader.name}`)];
            const [link, place] = this.placedRow(reader);
            link.classList.toggle("captured", read.captured === true);
            return [link, place];
        });
    }
}
