#pragma once

#include "views/layout/graph.h"

#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace scopelens::layout {

/// A box, or the place where an edge passes through a rank. The width includes the room to its sides.
struct Vertex {
    std::int32_t rank = 0;
    std::int32_t width = 0;
};

/// Joins two vertices of neighbouring ranks. The offsets are from their centres.
struct Segment {
    Index from = 0;
    Index to = 0;
    std::int32_t fromOffset = 0;
    std::int32_t toOffset = 0;
    std::int32_t weight = 1; ///< How much it matters that it is straight.
};

/// A connected part of a graph, from rank 0 on. It is whole numbers only, so that equal pieces are equal bytes.
struct Piece {
    std::vector<Vertex> vertices;
    std::vector<Segment> segments;
};

/// The centre of each vertex of a piece.
using Centres = std::vector<double>;

template <class Item> std::string_view asBytes(const std::vector<Item>& items)
{
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

template <class Item> std::vector<Item> fromBytes(std::string_view bytes)
{
    std::vector<Item> items(bytes.size() / sizeof(Item));
    if (!items.empty())
        std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
    return items;
}

inline std::string encode(const Piece& piece)
{
    std::string bytes(asBytes(std::vector{piece.vertices.size()}));
    return bytes.append(asBytes(piece.vertices)).append(asBytes(piece.segments));
}

inline Piece decodePiece(std::string_view bytes)
{
    const std::size_t vertexBytes = fromBytes<std::size_t>(bytes.substr(0, sizeof(std::size_t))).at(0) * sizeof(Vertex);
    bytes.remove_prefix(sizeof(std::size_t));
    return {fromBytes<Vertex>(bytes.substr(0, vertexBytes)), fromBytes<Segment>(bytes.substr(vertexBytes))};
}

} // namespace scopelens::layout
