#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"
#include "model/support/error.h"
#include "model/support/progress.h"

#include <QStringList>

#include <deque>

namespace scopelens {

using KernelId = Id<struct KernelTag>;
using ShapesId = Id<struct ShapesTag>;
using Microseconds = std::int64_t;

/// A profile of ONNX Runtime, apart from any model.
struct ProfileEvents {
    /// All that an event says of its node.
    struct Kernel {
        std::string name;
        std::string op;
        std::string provider;
        std::int64_t index = -1; ///< Restarts in every graph.
    };

    struct Event {
        /// A run holds one pass through a graph, that holds nodes, and a node holds the passes through its bodies.
        enum class Kind : std::uint8_t { Node, Graph, Run };

        Microseconds start = 0;
        Microseconds duration = 0;
        KernelId kernel;
        ShapesId shapes;
        std::uint32_t thread = 0;
        std::uint32_t inner = 0; ///< How many events it holds, at any depth. They stand directly before it.
        Kind kind = Kind::Node;

        Microseconds end() const { return start + duration; }
    };

    QString path;
    Table<KernelId, Kernel> kernels;
    /// Each is the inputs, a bar and the outputs, such as "float[2,3] int64[] |float[3] ".
    std::deque<std::string> shapes;
    std::vector<Event> events; ///< Thread by thread, in the order in which they end.
    std::size_t runs = 0;
    QString cutOff; ///< A sentence, where the file could not be read to its end.

    /// The events that this one holds directly, in their order; without one, those that none holds.
    std::vector<const Event*> childrenOf(const Event* parent) const;
    std::vector<Type> inputTypes(ShapesId id) const;
    std::vector<Type> outputTypes(ShapesId id) const;
};

/// Sorts the events and sets `inner`. Throws Error.
void nestEvents(ProfileEvents& profile);

} // namespace scopelens
