#include "model/targets/kernel_checks.h"

#include "model/analysis/names/calls.h"
#include "model/explain/error_message.h"
#include "model/explain/explain.h"
#include "model/onnx/schemas.h"
#include "model/onnx/writer/probed_model.h"
#include "model/onnx/writer/single_node.h"
#include "model/run/runner.h"
#include "model/run/runtime_messages.h"

namespace scopelens {
namespace {

class KernelChecks {
public:
    KernelChecks(const Report& report, Checker& checker, const QString& library, const Progress& progress)
        : m_report(report), m_checker(checker), m_library(library), m_progress(progress)
    {}

    QString run()
    {
        std::optional<std::string> whole;
        try {
            whole = m_model.isOrt() ? std::nullopt : std::optional(plainModel(m_model));
        } catch (const Error&) {
            whole.reset(); // Missing weights have a finding of their own.
        }
        const std::string complaint = whole ? load(*whole) : "";
        if (whole && complaint.empty())
            return runtime() + " loads the model on the CPU. That is no promise that it runs.";

        const std::size_t known = m_checker.findings.size();
        noteLimit(complaint);
        visit(Model::main, {});
        if (whole && m_checker.findings.size() == known) {
            const std::vector<Match> matches = explain(m_report, complaint);
            m_checker.add(code::runtimeRefuses, matches.empty() ? m_checker.at(Model::main) : matches.front().place,
                runtime() + " refuses the model: " + causeIn(complaint), "Mend the other findings first.");
        }
        return runtime()
            + (whole ? " refuses the model, and was asked about each node."
                     : " was asked about each node, and not about the whole model.")
            + (m_unasked > 0 ? " Not judged: " + counted(m_unasked, "node") + u'.' : QString());
    }

private:
    QString runtime() const { return ("ONNX Runtime " + plainText(m_version)).trimmed(); }

    /// Returns the complaint.
    std::string load(std::string bytes)
    {
        protocol::RunRequestT request;
        request.library = runtimeLibrary(m_library);
        request.bytes = std::move(bytes);
        const auto answer = m_helper.ask<protocol::RunAnswerT>(
            std::move(request), std::chrono::hours(1), m_progress, [](protocol::MessageUnion&) {});
        requireRuntime(answer, m_library);
        m_version = answer.version;
        if (answer.end == protocol::RunEnd::Crashed) {
            m_helper.stop();
            return "It crashed while loading.";
        }
        return answer.message;
    }

    void noteLimit(const std::string& complaint)
    {
        const Text newer = newerThanRuntime(m_report, complaint, m_version);
        if (!newer.isEmpty() && m_limits.insert(newer.plain()).second)
            m_checker.add(
                code::runtimeRefuses, m_checker.at(Model::main), newer, "Use a model and a runtime of the same age.");
    }

    void visit(ScopeId scope, const CallPath& calls)
    {
        constexpr std::size_t mostVisits = 1'000'000;
        for (const NodeId id : m_model[scope].nodes) {
            const Node& node = m_model[id];
            for (const ScopeId body : node.bodies)
                visit(body, calls);
            const auto isRunning = [&](NodeId call) { return m_model[call].callee == node.callee; };
            if (++m_visits < mostVisits && node.callee && std::ranges::none_of(calls, isRunning)) {
                CallPath deeper = calls;
                deeper.push_back(id);
                visit(m_model[node.callee].body, deeper);
            } else if (!node.callee && node.bodies.empty() && !node.is("Constant") && !m_reported.contains(id)) {
                ask(id, calls);
            }
        }
    }

    void ask(NodeId id, const CallPath& calls)
    {
        const Node& node = m_model[id];
        std::vector<Type> inputs;
        QStringList types;
        bool isTyped = true;
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
            const ValueId value = m_report.names().operand(id, slot);
            inputs.push_back(value ? withoutSizes(m_report.types.at(value, calls).type) : Type());
            isTyped = isTyped && (node.inputs[slot].empty() || elementOf(inputs.back()) != ElementType::Undefined);
            types += QStringList(inputs.back().known() ? 1 : 0, typeName(withoutShape(inputs.back())));
            // An operator that the runtime lacks altogether shows with any types.
            inputs.back() = inputs.back().known() || node.inputs[slot].empty()
                ? inputs.back()
                : Type{Type::Kind::Tensor, ElementType::Float32};
        }
        std::vector<const Attribute*> attributes;
        for (const Attribute& attribute : node.attributes) {
            const FunctionId function = m_model[node.scope].function;
            attributes.push_back(attribute.reference.empty() || !function
                    ? &attribute
                    : appliedAttribute(m_model, function, attribute.reference, calls).value);
        }
        const auto [answer, isNew] = m_answers.try_emplace(m_writer.write(id, inputs, attributes));
        if (isNew)
            noteLimit(answer->second = load(answer->first));
        const QString complaint = QString::fromStdString(answer->second);
        const bool lacksOperator = tellsOf(complaint, Symptom::NoOperator);
        if (!lacksOperator && !(isTyped && tellsOf(complaint, Symptom::NoKernel))) {
            m_unasked += isTyped && complaint.isEmpty() ? 0 : 1;
            return;
        }
        m_reported.insert(id);
        types.removeDuplicates();
        m_checker.add(code::missingKernel, m_checker.at(id, node.opType),
            Text("%1 has no CPU kernel for %2 in opset %3%4.")
                .arg(runtime(), m_checker.located(id), opsetOf(m_model, id).value_or(0),
                    lacksOperator || types.isEmpty() ? QString() : " with " + listed(types)),
            lacksOperator ? "Register the library that has this operator, or export without it."
                          : "Cast its operands to a type that has a kernel, such as float32, and its result back.");
    }

    const Report& m_report;
    Checker& m_checker;
    const QString& m_library;
    const Progress& m_progress;
    const Model& m_model = m_report.model();
    const SingleNodeWriter m_writer{m_model};
    HelperProcess m_helper{runHelper};
    std::string m_version;
    std::map<std::string, std::string> m_answers; ///< By the bytes that were asked about.
    std::set<QString> m_limits;
    std::set<NodeId> m_reported;
    std::size_t m_visits = 0;
    std::size_t m_unasked = 0;
};

} // namespace

QString checkKernels(const Report& report, Checker& checker, const QString& library, const Progress& progress)
{
    try {
        return KernelChecks(report, checker, library, progress).run();
    } catch (const Error& error) {
        const bool isHelpers = error.code == Error::Code::HelperCrashed || error.code == Error::Code::HelperFailed;
        throw isHelpers ? Error(error.code, "The helper that loads models " + error.cause + u'.') : error;
    }
}

} // namespace scopelens
