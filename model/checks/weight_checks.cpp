// Weights that are missing or that nothing needs.
#include "model/analysis/glow.h"
#include "model/analysis/training.h"
#include "model/checks/checker.h"
#include "model/onnx/tensors/external_data.h"

#include <map>
#include <unordered_set>

namespace scopelens {
namespace {

struct MissingFile {
    ExternalStatus status;
    std::vector<Place> tensors;
};

void report(Checker& checker, std::string_view location, const MissingFile& file)
{
    QString fault = "is not there";
    QString fix = "Put the file beside the model, under exactly this name.";
    if (file.status.state == ExternalState::TooShort) {
        fault = QStringLiteral("has only %1 of the %2 needed")
                    .arg(counted(file.status.fileSize, "byte"), counted(file.status.neededSize, "byte"));
        fix = "Download or export the file again. It may be cut short, a Git LFS pointer, or from another export.";
    } else if (file.status.state == ExternalState::OutsideFolder) {
        fault = "lies outside the model's folder";
        fix = "Move the file into the model's folder, and save the model with a location that is relative to it.";
    }
    const Place& first = file.tensors.front();
    checker.add(code::missingExternalData, first,
        QStringLiteral("The values of %1 in %2%3 are kept in the file %4, which %5.")
            .arg(first.name.empty() ? "a tensor of " + checker.text(first.node) : ticked(first.name),
                checker.text(first.scope),
                file.tensors.size() > 1 ? " and of " + counted(file.tensors.size() - 1, "other tensor") : QString(),
                ticked(location), fault),
        fix, {file.tensors.begin() + 1, file.tensors.end()});
}

void checkExternalData(Checker& checker)
{
    const Model& model = checker.model;
    std::map<std::string_view, MissingFile> files;
    const auto look = [&](TensorId id, auto holder) {
        const TensorRef& tensor = model[id];
        const ExternalStatus status = tensor.external ? externalStatus(model, tensor) : ExternalStatus();
        if (status.state == ExternalState::Present)
            return;
        MissingFile& file = files[tensor.external->location];
        file.status = {status.state, status.fileSize, std::max(status.neededSize, file.status.neededSize)};
        file.tensors.push_back(checker.at(holder));
    };
    for (const ValueId value : model.values.ids()) {
        if (model[value].tensor)
            look(model[value].tensor, value);
    }
    for (const NodeId node : model.nodes.ids()) {
        for (const Attribute& attribute : model[node].attributes) {
            const auto* tensors = std::get_if<std::vector<TensorId>>(&attribute.data);
            for (std::size_t item = 0; tensors && !model[node].is("Constant") && item < tensors->size(); ++item)
                look((*tensors)[item], node);
        }
    }
    for (const auto& [location, file] : files)
        report(checker, location, file);
}

/// An initializer that is hidden, or that a reader has lost to a renaming, is unused only because of that.
std::unordered_set<ValueId> accountedFor(const Checker& checker)
{
    std::unordered_set<ValueId> values;
    for (const Finding& finding : checker.findings) {
        for (const Element& element : elementsOf(finding)) {
            if (const auto* value = std::get_if<ValueId>(&element))
                values.insert(*value);
        }
    }
    for (const TrainingBinding& binding : trainingBindings(checker.resolved))
        values.insert(binding.initializer);
    return values;
}

void checkUnused(Checker& checker)
{
    const auto excused = accountedFor(checker);
    for (const Scope& scope : checker.model.scopes) {
        for (const ValueId id : scope.initializers) {
            const Value& value = checker.model[id];
            if (!checker.names.readsOf(id).empty() || excused.contains(id))
                continue;
            const auto bytes = byteSize(checker.model[value.tensor].type);
            checker.add(code::unusedInitializer, checker.at(id),
                QStringLiteral("%1 is an initializer of %2 that nothing reads, there or in any subgraph.")
                    .arg(ticked(value.name), checker.text(value.scope)),
                "Delete " + ticked(value.name) + (bytes ? " to save " + counted(*bytes, "byte") : QString()) + u'.');
        }
    }
}

} // namespace

void checkWeights(Checker& checker)
{
    // Glow also refers to values from attributes, and keeps the results of folded subgraphs as initializers.
    if (!glow::wrote(checker.model))
        checkUnused(checker);
    checkExternalData(checker);
}

} // namespace scopelens
