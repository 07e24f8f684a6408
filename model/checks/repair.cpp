#include "model/checks/repair.h"

#include <array>

namespace scopelens {

const char* editName(const Edit& edit)
{
    constexpr std::array names{"sort-nodes", "add-identity", "rename-value", "rename-node", "redirect", "declare",
        "open-shapes", "declare", "set-attribute", "add-import", "drop-input", "drop-initializer", "resize-slots"};
    static_assert(names.size() == std::variant_size_v<Edit>);
    return names.at(edit.index());
}

} // namespace scopelens
