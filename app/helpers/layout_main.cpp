#include "model/support/helper_loop.h"
#include "views/layout/graphviz/dot.h"

int main()
{
    using namespace scopelens::layout;
    scopelens::serveRequests(
        [](const std::string& request) { return std::string(asBytes(placeWithDot(decodePiece(request)))); });
}
