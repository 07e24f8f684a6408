#include "views/widgets/inspector/page_maker.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/widgets/requests.h"

#include <QFileInfo>

namespace scopelens {
namespace {

std::vector<Row> facts(const PageMaker& make)
{
    const Model& model = make.model();
    std::vector<Row> rows;
    if (!model.producer.empty())
        rows.push_back(factRow("Producer", {plainText(model.producer + " " + model.producerVersion).trimmed()}));
    if (model.irVersion > 0)
        rows.push_back(
            make.editable(factRow("IR version", {QString::number(model.irVersion)}), UserEdit::Kind::SetIrVersion, {}));
    QStringList opsets;
    for (const OpsetImport& opset : model.opsets)
        opsets.append(
            plainText((opset.domain.empty() ? "ai.onnx" : opset.domain) + " " + std::to_string(opset.version)));
    if (!opsets.isEmpty())
        rows.push_back(factRow("Opsets", {opsets.join(", ")}));
    if (!model.domain.empty())
        rows.push_back(factRow("Domain", {plainText(model.domain)}));
    if (model.version != 0)
        rows.push_back(factRow("Version", {QString::number(model.version)}));
    rows.push_back(
        factRow("Size", {counted(model.nodes.size(), "node") + " in " + counted(model.scopes.size(), "scope")}));
    std::uint64_t parameters = 0;
    std::uint64_t bytes = 0;
    for (const TensorRef& tensor : model.tensors) {
        parameters += elementCount(tensor.type).value_or(0);
        bytes += byteSize(tensor.type).value_or(0);
    }
    rows.push_back(factRow("Parameters", {grouped(parameters) + " (" + sizeText(bytes) + u')'}));
    return rows;
}

Section capturedReads(const PageMaker& make)
{
    std::vector<ReadId> reads =
        filtered(make.names().reads().ids(), [&](ReadId read) { return make.names()[read].captured(); });
    return sectionOf("Captured reads", std::move(reads), [make](ReadId id) {
        const Read& read = make.names()[id];
        const QString reader = read.node ? plainText(make.model()[read.node].opType) : "returned";
        return Row{{{{make.link(id)}, {muted(counted(read.levels, "level") + " up")}},
            {{muted(reader + " in " + briefScopeLabel(make.model(), read.scope))}}}};
    });
}

Section functions(const PageMaker& make)
{
    return {"Functions", make.model().functions.size(), [make](std::size_t index) {
                const Function& function = make.model()[FunctionId(index)];
                return Row{{{{make.link(function.body)}, {muted(counted(function.calls.size(), "call"))}}}};
            }};
}

Section operators(const PageMaker& make)
{
    std::unordered_map<std::string_view, ElementSet> nodesByOperator;
    for (const NodeId node : make.model().nodes.ids())
        nodesByOperator[make.model()[node].opType].emplace_back(node);
    using Entry = std::pair<std::string_view, ElementSet>;
    std::vector<Entry> entries(std::move_iterator(nodesByOperator.begin()), std::move_iterator(nodesByOperator.end()));
    std::ranges::sort(
        entries, {}, [](const Entry& entry) { return std::pair(-std::ssize(entry.second), entry.first); });
    return sectionOf("Operators", std::move(entries), [make](const Entry& entry) {
        const QString name = plainText(entry.first);
        const QString count = counted(entry.second.size(), "node");
        const Action highlight = [requests = &make.requests(), trace = Trace{entry.second, name + ": " + count}] {
            emit requests->highlight(trace, {});
        };
        return Row{{{{{name, Cell::Look::Plain, highlight}}, {muted(count)}}}};
    });
}

} // namespace

Sections modelPage(const PageMaker& make)
{
    const Model& model = make.model();
    const auto notice = [](const QString& text) { return Row{{paragraph(text)}}; };
    const QStringList& notices = make.report().notices;
    const QString path = plainText(model.path);
    return joined(
        {{headSection(QFileInfo(path).fileName(), {}, facts(make), model.doc), sectionOf("Notices", notices, notice)},
            make.placeholders(Model::main),
            {capturedReads(make), functions(make), operators(make), PageMaker::metadata(model.metadata)}});
}

} // namespace scopelens
