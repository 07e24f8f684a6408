#include "views/layout/graphviz/dot.h"

#include <gvc.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <stdexcept>

extern "C" {
extern gvplugin_library_t gvplugin_dot_layout_LTX_library; // NOLINT(readability-identifier-naming)
}

namespace scopelens::layout {
namespace {

constexpr int pointsPerInch = 72;
constexpr int vertexGap = 2; // The least that dot allows between two vertices, in points.

std::string portName(int offset)
{
    return (offset < 0 ? "l" : "r") + std::to_string(std::abs(offset));
}

/// An empty table with a one-point cell at each offset: the only way to give dot a port's position.
std::string portTable(int width, const std::set<int>& offsets)
{
    std::string table = R"(<TABLE BORDER="0" CELLBORDER="0" CELLSPACING="0" CELLPADDING="0"><TR>)";
    int filled = -width / 2;
    const auto addCell = [&](int cellWidth, const std::string& more) {
        if (cellWidth <= 0)
            return;
        table += R"(<TD FIXEDSIZE="TRUE" HEIGHT="8" WIDTH=")" + std::to_string(cellWidth) + '"' + more + "></TD>";
        filled += cellWidth;
    };
    for (const int offset : offsets) {
        addCell(offset - filled, "");
        addCell(1, " PORT=\"" + portName(offset) + '"');
    }
    addCell(width / 2 - filled, "");
    return table + "</TR></TABLE>";
}

/// Text, because it is the one input that all versions of Graphviz take alike. The helper never sets a
/// locale, so its numbers are read with a decimal point.
std::string dotSource(const Piece& piece)
{
    std::vector<std::set<int>> ports(piece.vertices.size());
    std::string edges;
    const auto addEnd = [&](Index vertex, int offset) {
        edges += 'n' + std::to_string(vertex);
        if (offset != 0) {
            ports[vertex].insert(offset);
            edges += ':' + portName(offset) + ":c";
        }
    };
    for (const Segment& segment : piece.segments) {
        addEnd(segment.from, segment.fromOffset);
        edges += "->";
        addEnd(segment.to, segment.toOffset);
        edges += "[weight=" + std::to_string(segment.weight) + "]\n";
    }

    std::string source =
        "digraph{splines=none;searchsize=500;nodesep=0.02;node[shape=plaintext,label=\"\",margin=0,height=0.2]\n";
    for (std::size_t vertex = 0; vertex < piece.vertices.size(); ++vertex) {
        const int width = piece.vertices[vertex].width - vertexGap;
        source += 'n' + std::to_string(vertex) + "[width=" + std::to_string(static_cast<double>(width) / pointsPerInch);
        source += ports[vertex].empty() ? ",fixedsize=true" : ",label=<" + portTable(width, ports[vertex]) + '>';
        source += "]\n";
    }
    return source + edges + "}\n";
}

GVC_t* createContext()
{
    static const std::array<lt_symlist_t, 2> plugins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}}};
    return gvContextPlugins(plugins.data(), 0);
}

} // namespace

Centres placeWithDot(const Piece& piece)
{
    // Graphviz keeps global state behind its context, so a process has just one.
    static GVC_t* const context = createContext();
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(dotSource(piece).c_str()), agclose);
    if (!context || !graph || gvLayout(context, graph.get(), "dot") != 0)
        throw std::runtime_error("dot failed");

    Centres centres;
    for (Agnode_t* node = agfstnode(graph.get()); node; node = agnxtnode(graph.get(), node))
        centres.push_back(ND_coord(node).x);
    gvFreeLayout(context, graph.get());
    return centres;
}

} // namespace scopelens::layout
