#include "model/rewrite/ir_version.h"

namespace scopelens {
namespace {

std::int64_t irVersionOf(ElementType element)
{
    using enum ElementType;
    constexpr std::array firstTypes{std::pair(BFloat16, 4), std::pair(Float8E4M3FN, 9), std::pair(UInt4, 10),
        std::pair(Float4E2M1, 11), std::pair(Float8E8M0, 12), std::pair(UInt2, 13)};
    std::int64_t version = 3;
    for (const auto& [first, since] : firstTypes)
        version = element >= first ? since : version;
    return element > newestElement ? version + 1 : version;
}

std::int64_t irVersionOfOpset(std::int64_t opset)
{
    constexpr std::array firstOpsets{9, 10, 11, 12, 15, 19, 21, 23, 24, 25}; // Of IR 4, 5 and so on.
    return 3 + std::ranges::count_if(firstOpsets, [&](int first) { return opset >= first; });
}

} // namespace

IrNeed irVersionNeeded(const Report& report)
{
    const Model& model = report.model();
    IrNeed need;
    const auto uses = [&](bool isUsed, std::int64_t version, const auto& what) {
        if (isUsed && version > need.version)
            need = {version, what};
    };
    for (const ValueId id : model.values.ids()) {
        const ElementType element = elementOf(report.types[id].type);
        if (irVersionOf(element) > need.version)
            need = {irVersionOf(element), "the type " + plainText(elementName(element))};
        uses(model[id].kind == ValueKind::Initializer, 4, "an initializer that is no input");
        uses(model[id].kind == ValueKind::SparseInitializer, 6, "a sparse initializer");
        uses(report.types[id].type.kind == Type::Kind::Optional, 8, "an optional");
    }
    uses(!model.training.empty(), 7, "training information");
    std::vector<OpsetImport> opsets = model.opsets;
    for (const Function& function : model.functions) {
        uses(true, 8, "functions");
        uses(std::ranges::any_of(function.attributes, [](const Attribute& each) { return each.data.index() > 0; }), 9,
            "a default for a function's attribute");
        uses(!function.overload.empty(), 10, "overloads");
        extend(opsets, function.opsets);
    }
    for (const auto& [domain, version] : opsets)
        uses(domain.empty(), irVersionOfOpset(version), "opset " + QString::number(version));
    return need;
}

Text irVersionAdvice(const Report& report)
{
    const IrNeed need = irVersionNeeded(report);
    if (need.version >= report.model().irVersion)
        return "It uses " + need.reason + ", so it needs a newer runtime.";
    return Text("Nothing in it needs more than IR %1: `scopelens edit --set-ir-version %1`.").arg(need.version);
}

} // namespace scopelens
