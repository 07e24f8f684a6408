#include "model/support/helper_loop.h"
#include "views/layout/graphviz/dot.h"

int main()
{
    using namespace scopelens;
    serveRequests([](protocol::MessageUnion& request, const SendFrame&) {
        layout::Piece piece;
        for (const protocol::Vertex& vertex : request.AsLayoutRequest()->vertices)
            piece.vertices.push_back({vertex.rank(), vertex.width()});
        for (const protocol::Segment& segment : request.AsLayoutRequest()->segments)
            piece.segments.push_back(
                {segment.from(), segment.to(), segment.from_offset(), segment.to_offset(), segment.weight()});
        return protocol::messageOf(protocol::LayoutAnswerT{.centres = layout::placeWithDot(piece)});
    });
}
