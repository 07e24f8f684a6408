#include "model/onnx/inference/inference.h"

#include "model/ir/model.h"
#include "model/onnx/limits.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/schemas.h"
#include "model/onnx/source.h"
#include "model/onnx/wire.h"
#include "model/support/helper_process.h"
#include "model/support/plain_text.h"

#include <map>

namespace scopelens {
namespace {

/// In the order of the helper's answer: see inference_helper.h.
void listValues(const Model& model, ScopeId scope, std::vector<ValueId>& values)
{
    values.insert(values.end(), model[scope].inputs.begin(), model[scope].inputs.end());
    for (const NodeId node : model[scope].nodes) {
        values.insert(values.end(), model[node].outputs.begin(), model[node].outputs.end());
        for (const ScopeId body : model[node].bodies)
            listValues(model, body, values);
    }
}

Inference decode(const Model& model, const std::string& bytes)
{
    std::vector<ValueId> values;
    for (const ScopeId scope : model.scopes.ids()) {
        if (!model[scope].owner && model[scope].kind != ScopeKind::FunctionDefault)
            listValues(model, scope, values);
    }
    onnx::AttributeProto answer;
    const bool parsed = parseMessage(bytes, answer);
    const auto isType = [&](std::int64_t index) { return index >= 0 && index < answer.type_protos_size(); };
    if (!parsed || answer.ints_size() != std::ssize(values) || !std::ranges::all_of(answer.ints(), isType))
        throw HelperFailure("gave an answer that does not fit the model");

    Inference inference{.index = Table<ValueId, std::uint32_t>(model.values.size())};
    for (int index = 1; index < answer.type_protos_size(); ++index)
        inference.types.push_back(toType(answer.type_protos(index)));
    for (int position = 0; position < answer.ints_size(); ++position) {
        if (const ValueId value = values[position])
            inference.index[value] = answer.ints(position);
    }
    if (answer.i() != 0) {
        inference.notices.append(
            QStringLiteral("The calls expand beyond the limit of %1 or %2, so values inside functions and the results "
                           "of later calls have only the types that the file declares.")
                .arg(counted(limits::inferredNodesInCalls, "node"), counted(limits::inferredLevels, "level")));
    }
    return inference;
}

QStringList newerThanLinked(const Model& model)
{
    std::map<std::string, std::int64_t> versions;
    const auto note = [&](const std::vector<OpsetImport>& opsets) {
        for (const auto& [domain, version] : opsets)
            versions[domain] = std::max(versions[domain], version);
    };
    note(model.opsets);
    for (const Function& function : model.functions)
        note(function.opsets);

    QStringList newer;
    if (model.irVersion > onnxIrVersion())
        newer.append(QStringLiteral("IR version %1").arg(model.irVersion));
    for (const auto& [domain, version] : versions) {
        if (version > highestOpset(domain).value_or(version))
            newer.append("opset " + QString::number(version) + (domain.empty() ? "" : " of " + plainText(domain)));
    }
    return newer;
}

} // namespace

Inference inferTypes(const Model& model, const InferenceOptions& options, const Progress& progress)
{
    Inference inference;
    try {
        inference = decode(model, HelperProcess(options.helper).ask(model.source->slim, options.limit, progress));
    } catch (const HelperFailure& failure) {
        inference.notices.append(
            QStringLiteral("The helper for type inference %1, so only the types that the file declares are known.")
                .arg(QString::fromUtf8(failure.what())));
    }
    if (const QStringList newer = newerThanLinked(model); !newer.isEmpty()) {
        inference.notices.append(
            QStringLiteral("The model (%1) is newer than the ONNX %2 in use, so some types may stay unknown.")
                .arg(newer.join(", "), plainText(onnxVersion())));
    }
    return inference;
}

} // namespace scopelens
