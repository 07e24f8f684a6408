// What is known about the model. The page runs this file, stage.js, panel.js and viewer.js as one script.
/* exported Facts */
"use strict";

/**
 * A scope, group, node, value or read. Facts refer to each other, and pictures to them, by number.
 * @typedef {object} Fact
 * @property {number} number
 * @property {string} id As on the command line.
 * @property {"scope" | "group" | "stack" | "node" | "value" | "read"} kind
 * @property {string} name
 * @property {number} [parent] What it lies in or belongs to. A body's is its owner.
 * @property {string} [text]
 * @property {number} [picture] In which a scope or group is open.
 * @property {number} [like] Its counterpart in the one of several alike layers that is drawn.
 * @property {number} [row] The read that stands for it where it is folded.
 * @property {string} [op]
 * @property {string[]} [attributes]
 * @property {number} [callee]
 * @property {string} [type]
 * @property {{read: number, text: string}[]} [sources]
 * @property {number} [value] What a read means.
 * @property {boolean} [captured]
 * @property {{name: string, value: number, role: string, guessed: boolean, reason: string, captured: boolean}[]} [roles]
 */

/**
 * @typedef {{severity: string, text: string, repair: string, places: number[]}} Finding
 * @typedef {object} About
 * @property {Finding[]} findings
 * @property {{place: number, text: string}[]} notes
 * @property {boolean} traced The first picture has the author's traces drawn in.
 * @property {string} origin
 * @property {string[]} omissions
 */

class Facts {
    /** @param {string} packed JSON, deflated and in base 64. */
    static async unpack(packed) {
        const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
        const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
        const [about, all] = await new Response(stream).json();
        return new Facts(about, all);
    }

    /** @param {About} about @param {Fact[]} all */
    constructor(about, all) {
        this.about = about;
        this.all = all;
        this.main = all[0];
        this.byNumber = new Map(all.map((fact) => [fact.number, fact]));
        this.byParent = Map.groupBy(all, (fact) => fact.parent);
        this.byValue = Map.groupBy(all, (fact) => fact.value);
    }

    /** @param {number | undefined} number */
    at(number) {
        return this.byNumber.get(number ?? -1);
    }

    /** @param {number[]} numbers */
    allAt(numbers) {
        return numbers.flatMap((number) => this.at(number) ?? []);
    }

    /** @param {string | null} id */
    withId(id) {
        return id ? this.all.find((fact) => fact.id === id) : undefined;
    }

    /** The definitions of a name, or else its reads. @param {string | null} name */
    named(name) {
        const found = this.all.filter((fact) => fact.name === name);
        const values = found.filter((fact) => fact.kind === "value");
        return values.length > 0 ? values : found.filter((fact) => fact.kind === "read");
    }

    /** @param {Fact | undefined} fact @param {Fact["kind"][]} kinds */
    partsOf(fact, ...kinds) {
        return (this.byParent.get(fact?.number) ?? []).filter((part) => kinds.includes(part.kind));
    }

    /** @param {Fact} value */
    readsOf(value) {
        return this.byValue.get(value.number) ?? [];
    }

    /** The fact itself, and all around it from the inside out. @param {Fact | undefined} fact @returns {Fact[]} */
    lineage(fact) {
        return fact ? [fact, ...this.lineage(this.at(fact.parent))] : [];
    }

    /** @param {Fact} fact */
    isCluster(fact) {
        return fact.kind === "scope" || fact.kind === "group" || fact.kind === "stack";
    }

    /** The scopes and groups that it is or lies in, from the outside in. @param {Fact | undefined} fact */
    clustersAround(fact) {
        return this.lineage(fact).filter(this.isCluster).reverse();
    }

    /** What may be drawn for a fact, the best first. @param {Fact | undefined} fact @returns {Fact[]} */
    standIns(fact) {
        if (!fact) return [];
        const row = this.at(fact.row) ?? (fact.kind === "value" ? this.at(this.at(fact.parent)?.row) : undefined);
        return [fact, ...this.standIns(this.at(fact.like)), ...this.standIns(row)];
    }

    /** The picture that shows most of a fact. @param {Fact} fact @returns {number} */
    pictureOf(fact) {
        const [layer] = fact.kind === "stack" && fact.picture === undefined ? this.partsOf(fact, "group", "stack") : [];
        const standIn = this.at(fact.like) ?? layer;
        if (standIn) return this.pictureOf(standIn);
        const holder = this.at(fact.row) ?? this.at(fact.parent);
        return fact.picture ?? (holder ? this.pictureOf(holder) : 0);
    }

    /** All words must match. Whole names come first. @param {string} query */
    search(query) {
        const words = query.toLowerCase().split(/\s+/).filter(Boolean);
        const hits = this.all.filter((fact) => {
            const text = `${fact.name} ${fact.op ?? ""}`.toLowerCase();
            return fact.value === undefined && words.every((word) => text.includes(word));
        });
        const isWhole = (/** @type {Fact} */ fact) => Number(fact.name === query.trim());
        return hits.sort((first, second) => isWhole(second) - isWhole(first));
    }
}
