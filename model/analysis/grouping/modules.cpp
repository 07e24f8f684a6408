#include "model/analysis/grouping/passes.h"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace scopelens::grouping {
namespace {

/// How far a cut looks for further nodes that are ready. It keeps the work linear where a module is cut often.
constexpr int mostSkipped = 64;

/// The vertices of one child module that came out together, or one loose vertex.
struct Piece {
    ModuleId module;
    std::uint32_t size = 0;
    int part = 0; ///< From 1 where the module is cut.
};

/// A topological sort of a range that takes each child module whole as soon as all that feeds it is out. Where none
/// is ready they form a cycle, and the earliest one gives what it has ready.
class SiblingSorter {
public:
    SiblingSorter(const Sequence& sequence, std::uint32_t begin, const std::vector<ModuleId>& modules)
        : m_sequence(sequence), m_begin(begin), m_members(modules.size())
    {
        std::unordered_map<ModuleId, std::uint32_t> byModule;
        for (std::uint32_t index = 0; index < modules.size(); ++index) {
            const auto next = static_cast<std::uint32_t>(m_siblings.size());
            const std::uint32_t sibling =
                modules[index] ? byModule.try_emplace(modules[index], next).first->second : next;
            if (sibling == next)
                m_siblings.push_back({.module = modules[index], .first = index});
            else
                m_members[m_siblings[sibling].last].next = index;
            m_siblings[sibling].last = index;
            m_members[index].sibling = sibling;
            for (const FlowGraph::Link& link : sequence.graph().producers(vertexAt(index))) {
                if (const std::uint32_t from = indexOf(link.vertex); from < modules.size()) {
                    ++m_members[index].waiting;
                    m_siblings[sibling].waiting += m_members[from].sibling != sibling ? 1 : 0;
                }
            }
        }
    }

    std::vector<Piece> sort()
    {
        for (std::uint32_t sibling = 0; sibling < m_siblings.size(); ++sibling)
            offer(sibling);
        for (std::uint32_t earliest = 0; m_order.size() < m_members.size();) {
            while (m_members[earliest].isOut)
                ++earliest;
            const std::uint32_t sibling = m_ready.empty() ? m_members[earliest].sibling : m_ready.top().second;
            if (!m_ready.empty())
                m_ready.pop();
            take(m_siblings[sibling]);
        }
        return std::move(m_pieces);
    }

    const std::vector<Vertex>& order() const { return m_order; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Member {
        std::uint32_t sibling = 0;
        std::uint32_t next = none;
        std::uint32_t waiting = 0;
        bool isOut = false;
    };
    struct Sibling {
        ModuleId module;
        std::uint32_t first = 0; ///< Of its members that are not out yet.
        std::uint32_t last = 0;
        std::uint32_t waiting = 0; ///< For members of others.
        int parts = 0;
    };

    Vertex vertexAt(std::uint32_t index) const { return m_sequence.at(m_begin + index); }
    /// Beyond the members for a vertex outside the range.
    std::uint32_t indexOf(Vertex vertex) const { return m_sequence.positionOf(vertex) - m_begin; }

    void offer(std::uint32_t index)
    {
        const Sibling& sibling = m_siblings[index];
        // Loose arithmetic goes as early as it can, where it does not stand between equal layers.
        const bool hurries = !sibling.module && m_sequence.graph()[vertexAt(sibling.last)].folded;
        if (sibling.waiting == 0)
            m_ready.emplace(hurries ? 0 : sibling.last + 1, index);
    }

    void take(Sibling& sibling)
    {
        const std::size_t before = m_order.size();
        int skipped = 0;
        for (std::uint32_t* link = &sibling.first; *link != none && skipped < mostSkipped;) {
            Member& member = m_members[*link];
            if (member.waiting == 0) {
                release(std::exchange(*link, member.next));
            } else {
                link = &member.next;
                ++skipped;
            }
        }
        const bool isCut = sibling.parts > 0 || sibling.first != none;
        if (m_order.size() > before)
            m_pieces.push_back(
                {sibling.module, static_cast<std::uint32_t>(m_order.size() - before), isCut ? ++sibling.parts : 0});
    }

    void release(std::uint32_t index)
    {
        m_members[index].isOut = true;
        m_order.push_back(vertexAt(index));
        for (const FlowGraph::Link& link : m_sequence.graph().readers(vertexAt(index))) {
            if (indexOf(link.vertex) >= m_members.size())
                continue;
            Member& reader = m_members[indexOf(link.vertex)];
            --reader.waiting;
            if (reader.sibling != m_members[index].sibling) {
                --m_siblings[reader.sibling].waiting;
                offer(reader.sibling);
            }
        }
    }

    using Candidate = std::pair<std::uint32_t, std::uint32_t>;

    const Sequence& m_sequence;
    std::uint32_t m_begin;
    std::vector<Member> m_members;
    std::vector<Sibling> m_siblings;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> m_ready;
    std::vector<Vertex> m_order;
    std::vector<Piece> m_pieces;
};

Units gather(Sequence& sequence, const ModulePaths& paths, ModuleId module, std::uint32_t begin, std::uint32_t end)
{
    const std::vector<ModuleId> children = transformed(std::views::iota(begin, end),
        [&](std::uint32_t position) { return paths.childToward(module, sequence.at(position)); });
    std::vector<Piece> pieces;
    if (std::ranges::any_of(children, &ModuleId::operator bool)) {
        SiblingSorter sorter(sequence, begin, children);
        pieces = sorter.sort();
        sequence.reorder(begin, sorter.order());
    } else {
        pieces.assign(end - begin, {.size = 1});
    }

    Units units;
    units.reserve(pieces.size());
    for (const Piece& piece : pieces) {
        if (piece.module) {
            Units parts = gather(sequence, paths, piece.module, begin, begin + piece.size);
            const std::string part = piece.part > 0 ? " (part " + std::to_string(piece.part) + ")" : "";
            units.push_back(groupOf(GroupKind::Module, parts, paths.nameOf(piece.module) + part));
        } else {
            units.push_back(sequence.nodeAt(begin));
        }
        begin += piece.size;
    }
    return units;
}

} // namespace

Units gatherModules(Sequence& sequence, const ModulePaths& paths)
{
    return gather(sequence, paths, ModulePaths::root, 0, sequence.graph().size());
}

} // namespace scopelens::grouping
