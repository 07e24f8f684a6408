#include "model/diff/change_log.h"
#include "model/support/name_map.h"

#include <algorithm>
#include <unordered_set>

namespace scopelens {
namespace {

constexpr std::size_t mostNamesakesShown = 3;

/// The values of the model after that have one name.
struct Namesakes {
    std::vector<ValueId> all;
    ValueId unpaired; ///< One of them that the model before lacks.
};

class ReadComparer {
public:
    explicit ReadComparer(ChangeLog& log)
        : m_log(log), m_pairing(log.pairing), m_seen(m_pairing.names(After).reads().size(), false)
    {}

    void run()
    {
        for (const Both<NodeId>& nodes : m_pairing.nodes.all())
            compareInputs(nodes);
        for (const Both<ScopeId>& scopes : m_pairing.scopes.all()) {
            for (const Both<ReadId>& reads : alignedOutputs(m_pairing, scopes))
                compare(reads);
        }
        findNewBrokenReads();
    }

private:
    const Read& readOf(Side side, ReadId read) const { return m_pairing.names(side)[read]; }
    const Value& valueOf(Side side, ValueId value) const { return m_pairing.model(side)[value]; }
    std::string_view nameRead(Side side, ReadId read) const
    {
        return scopelens::nameRead(m_pairing.model(side), readOf(side, read));
    }
    bool isGiven(Side side, ReadId read) const { return read && !readOf(side, read).omitted; }

    Text readerOf(ReadId id) const
    {
        const Read& read = readOf(After, id);
        return read.node ? m_log.nameOf(After, read.node)
                         : Text("Output %1 of %2").arg(read.slot, m_log.nameOf(After, read.scope));
    }

    void compareInputs(Both<NodeId> nodes)
    {
        const std::vector<Both<ReadId>> aligned = alignedInputs(m_pairing, nodes);
        const QString op = m_log.operatorOf(After, nodes[After]);
        if (areSwapped(aligned)) {
            m_log.add(ChangeKind::NodeChanged, {nodes[Before], nodes[After]},
                {m_log.nameOf(After, nodes[After]) + " takes its inputs in another order",
                    "nodes take their inputs in another order", {op}});
            return;
        }
        Texts phrases;
        Texts moves;
        for (const Both<ReadId>& reads : aligned) {
            const auto given = forBoth([&](Side side) { return isGiven(side, reads[side]); });
            if (given[Before] && given[After]) {
                compare(reads);
                if (const auto places = forBoth([&](Side side) { return readOf(side, reads[side]).slot; });
                    places[Before] != places[After])
                    moves.append(Text("reads %1 as input %2 in place of %3")
                            .arg(quotedName(nameRead(After, reads[After])), places[After], places[Before]));
            } else if (given[Before]) {
                phrases.append("no longer reads " + quotedName(nameRead(Before, reads[Before])));
            } else if (given[After]) {
                phrases.append("also reads " + quotedName(nameRead(After, reads[After])));
            }
        }
        // Another operator takes other inputs as a matter of course, and an input that is put in moves the later ones.
        const bool areCalls =
            m_pairing.model(Before)[nodes[Before]].callee && m_pairing.model(After)[nodes[After]].callee;
        if ((phrases.isEmpty() && moves.isEmpty()) || (op != m_log.operatorOf(Before, nodes[Before]) && !areCalls))
            return;
        m_log.add(ChangeKind::NodeChanged, {nodes[Before], nodes[After]},
            {m_log.nameOf(After, nodes[After]) + u' ' + (phrases.isEmpty() ? moves : phrases).join(", "),
                phrases.isEmpty() ? "nodes take inputs in other slots" : "nodes have more or fewer inputs", {op}});
    }

    bool areSwapped(const std::vector<Both<ReadId>>& aligned) const
    {
        Both<std::vector<ValueId>> values;
        bool anyComputedOrDistinct = false;
        for (const Both<ReadId>& reads : aligned) {
            const auto read = forBoth([&](Side side) { return m_pairing.valueRead(side, reads[side]); });
            const ValueId expected = m_pairing.values.of(Before, read[Before]);
            if (expected == read[After])
                continue;
            if (!expected || !read[After])
                return false;
            values[Before].push_back(expected);
            values[After].push_back(read[After]);
            anyComputedOrDistinct = anyComputedOrDistinct || !holdTheSame(read);
        }
        for (std::vector<ValueId>& each : values)
            std::ranges::sort(each);
        return anyComputedOrDistinct && values[Before] == values[After];
    }

    bool holdTheSame(Both<ValueId> values) const
    {
        const Digest content = m_pairing.contentOf(After, values[After]);
        if (content == 0)
            return false;
        if (content == m_pairing.contentOf(Before, values[Before]))
            return !m_log.compareTensors(forBoth([&](Side side) { return valueOf(side, values[side]).tensor; }))
                        .differs;
        // An optimizer may store a computed value once for each reader.
        return m_log.isComputed(Before, values[Before])
            && content == m_pairing.contentOf(After, m_pairing.values.of(Before, values[Before]));
    }

    void compare(Both<ReadId> reads)
    {
        if (!reads[Before] || !reads[After])
            return;
        m_seen[reads[After]] = true;
        const auto values = forBoth([&](Side side) { return m_pairing.valueRead(side, reads[side]); });
        if (readOf(After, reads[After]).unresolved()) {
            if (!readOf(Before, reads[Before]).unresolved())
                addBroken(reads);
        } else if (!values[Before] || !values[After]) {
            if (values[Before] || values[After] || readOf(Before, reads[Before]).unresolved())
                addRetargeted(reads,
                    values[After] && readOf(Before, reads[Before]).unresolved()
                        ? "reads that named nothing now have a value"
                        : "reads had or have no value");
        } else if (m_pairing.values.of(Before, values[Before]) != values[After]) {
            if (holdTheSame(values))
                compareEqualConstants(reads, values);
            else if (const char* plural = whyRetargeted(reads, values))
                addRetargeted(reads, plural);
        }
    }

    /// Null where the read only follows from nodes that were added or removed.
    const char* whyRetargeted(Both<ReadId> reads, Both<ValueId> values) const
    {
        const ValueId expected = m_pairing.values.of(Before, values[Before]);
        if (expected && m_pairing.names(After).hiddenBy(values[After]) == expected)
            return "reads now mean a nearer value of the same name";
        if (!readOf(After, reads[After]).node && isCaptured(After, reads[After]) && !isCaptured(Before, reads[Before]))
            return "outputs of inner graphs now name outer values";
        if (!expected && m_log.isComputed(Before, values[Before]))
            return nullptr;
        const bool isNew = !m_pairing.values.of(After, values[After]) && m_log.isComputed(After, values[After]);
        return isNew && (!expected || newNodesRead(values[After], expected)) ? nullptr : "reads now mean another value";
    }

    bool isCaptured(Side side, ReadId read) const
    {
        return m_log.regionOf(side, m_pairing.valueRead(side, read))
            != m_pairing.regions[side][readOf(side, read).scope];
    }

    /// Whether nodes without partners make the result from the source. In doubt, they do.
    bool newNodesRead(ValueId result, ValueId source) const
    {
        constexpr std::size_t mostReads = 200;
        const Model& model = m_pairing.model(After);
        std::vector<ValueId> reached{result};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const NodeId node = reached[next] ? model[reached[next]].node : NodeId();
            if (reached[next] == source || reached.size() > mostReads)
                return true;
            if (!node || m_pairing.nodes.of(After, node))
                continue;
            if (!model[node].bodies.empty())
                return true;
            for (const ReadId read : m_pairing.names(After).inputs(node))
                reached.push_back(m_pairing.valueRead(After, read));
        }
        return false;
    }

    void compareEqualConstants(Both<ReadId> reads, Both<ValueId> values)
    {
        if (m_log.isComputed(Before, values[Before]))
            return;
        const auto partners = forBoth([&](Side side) { return m_pairing.values.of(side, values[side]); });
        if (partners[Before] && partners[After]) {
            const auto keptName = [&](Side side) {
                return valueOf(side, values[side]).name == valueOf(opposite(side), partners[side]).name;
            };
            if (keptName(Before) && keptName(After))
                addRetargeted(reads, "reads now mean another constant with the same content");
            return;
        }
        const auto captured = forBoth([&](Side side) { return isCaptured(side, reads[side]); });
        const Side local = captured[Before] ? After : Before;
        if (captured[Before] == captured[After] || partners[local] || m_log.explained[local][values[local]])
            return;
        m_log.explained[local][values[local]] = true;
        const Text scope = m_log.nameOf(After, readOf(After, reads[After]).scope);
        const Text name = m_log.nameOf(opposite(local), values[opposite(local)]);
        const QStringList tally{briefName(valueOf(local, values[local]).name)};
        if (local == After)
            m_log.add(ChangeKind::CaptureRemoved, {reads[Before], reads[After]},
                {scope + " has its own copy of " + name + ", which it captured",
                    "captured constants are now copied into the inner graph", tally});
        else
            m_log.add(ChangeKind::CaptureAdded, {reads[Before], reads[After]},
                {scope + " captures " + name + " in place of its own copy",
                    "inner constants are now captured from outside", tally});
    }

    Text meaningOf(Side side, ReadId id, bool withScope) const
    {
        const Read& read = readOf(side, id);
        if (!read.value)
            return read.omitted ? Text("nothing") : "the undefined " + quotedName(nameRead(side, id));
        const TensorId tensor = valueOf(side, read.value).tensor;
        const std::string_view preview = tensor ? std::string_view(m_pairing.model(side)[tensor].preview) : "";
        return m_log.nameOf(side, read.value) + (preview.empty() ? QString() : " = " + plainText(preview))
            + (read.captured() || withScope ? " of " + m_log.nameOf(side, valueOf(side, read.value).scope) : Text());
    }

    void addRetargeted(Both<ReadId> reads, const char* plural)
    {
        const bool sameName = nameRead(Before, reads[Before]) == nameRead(After, reads[After]);
        const auto meanings = forBoth([&](Side side) { return meaningOf(side, reads[side], sameName); });
        m_log.add(ChangeKind::ReadRetargeted, {reads[Before], reads[After]},
            {readerOf(reads[After]) + " reads " + meanings[After] + " in place of " + meanings[Before], plural,
                {briefName(nameRead(After, reads[After]))}});
    }

    void addBroken(Both<ReadId> reads)
    {
        const std::string_view name = nameRead(After, reads[After]);
        const ValueId meant = m_pairing.valueRead(Before, reads[Before]);
        const ValueId partner = m_pairing.values.of(Before, meant);
        const bool keptName = meant && valueOf(Before, meant).name == name;
        const Namesakes& namesakes = namesakesOf(name);

        // Branches reuse names, so a namesake that was there before is not what became of the definition.
        ValueId definition = partner && valueOf(After, partner).name == name ? partner : namesakes.unpaired;
        if (!definition && !keptName && !namesakes.all.empty())
            definition = namesakes.all.front();

        Wording wording{readerOf(reads[After]) + " reads " + quotedName(name) + ", which ", "reads name nothing",
            {briefName(name)}};
        ElementSet places;
        if (partner && keptName && definition != partner) {
            wording.text += "is now called " + m_log.nameOf(After, partner);
            wording.plural = "reads name nothing: their definitions were renamed without them";
            places = {partner};
        } else if (definition) {
            const std::size_t others = namesakes.all.size() - 1;
            wording.text += "is only defined in " + m_log.nameOf(After, valueOf(After, definition).scope)
                + (others > 0 ? " and " + counted(others, "other place") : Text()) + ", out of its sight";
            wording.plural = "reads name values that only other scopes define";
            places = {definition};
            // Which of a few was meant is unknown.
            if (definition != partner && others < mostNamesakesShown)
                places.assign(namesakes.all.begin(), namesakes.all.end());
        } else if (meant && !partner) {
            wording.text += "was removed";
            wording.plural = "reads name nothing: their definitions were removed";
        } else {
            wording.text += "nothing defines" + (meant ? "; it read " + m_log.nameOf(Before, meant) : Text());
            if (partner)
                places = {partner};
        }
        Change& change = m_log.add(
            ChangeKind::ReadBroken, {reads[Before] ? Element(reads[Before]) : Element(), reads[After]}, wording);
        std::ranges::copy(places, std::back_inserter(change.elements[After]));
    }

    const Namesakes& namesakesOf(std::string_view name)
    {
        if (!m_namesakes) {
            m_namesakes.emplace();
            for (const ValueId value : m_pairing.model(After).values.ids()) {
                Namesakes& namesakes = (*m_namesakes)[valueOf(After, value).name];
                namesakes.all.push_back(value);
                if (!namesakes.unpaired && !m_pairing.values.of(After, value))
                    namesakes.unpaired = value;
            }
        }
        return (*m_namesakes)[name];
    }

    void findNewBrokenReads()
    {
        std::unordered_set<std::string_view> lostBefore;
        for (const ReadId read : m_pairing.names(Before).reads().ids()) {
            if (readOf(Before, read).unresolved())
                lostBefore.insert(nameRead(Before, read));
        }
        for (const ReadId read : m_pairing.names(After).reads().ids()) {
            if (!m_seen[read] && readOf(After, read).unresolved() && !lostBefore.contains(nameRead(After, read)))
                addBroken({ReadId(), read});
        }
    }

    ChangeLog& m_log;
    const Pairing& m_pairing;
    Table<ReadId, bool> m_seen; ///< Of the model after.
    std::optional<NameMap<Namesakes>> m_namesakes;
};

} // namespace

void findReadChanges(ChangeLog& log)
{
    ReadComparer(log).run();
}

} // namespace scopelens
