#include "model/editing/user_edit.h"

#include "model/analysis/tracing/trace.h"
#include "model/editing/arguments.h"
#include "model/editing/subjects.h"
#include "model/ir/attribute_text.h"
#include "model/ir/literals.h"
#include "model/onnx/schemas.h"
#include "model/rewrite/copy.h"
#include "model/rewrite/edit_steps.h"
#include "model/rewrite/input_shapes.h"
#include "model/rewrite/ir_version.h"
#include "model/rewrite/stale_declarations.h"

namespace scopelens {
namespace {

bool takesArgument(const UserEdit& edit)
{
    return std::string_view(edit.spelling().form).find('=') != std::string_view::npos;
}

bool liesWithin(const Model& model, ScopeId scope, ScopeId outer)
{
    while (scope && scope != outer)
        scope = model[scope].parent;
    return static_cast<bool>(scope);
}

/// Checks what a user asks for, and turns it into a copy of one model.
class UserEditor {
public:
    UserEditor(const std::shared_ptr<const Report>& report, const CopyOptions& options)
        : m_copy(Copy::of(report)), m_options(options)
    {}

    Copy run(std::span<const UserEdit> edits) &&
    {
        const UserEdit& edit = edits.front();
        const Text done = [&] {
            switch (edit.kind) {
                using enum UserEdit::Kind;
            case Expose:
                return expose(edit);
            case Rename:
                return rename(edit);
            case SetShape:
                return setShapes(edits);
            case SetType:
                return setType(edit);
            case SetValue:
                return setValue(edit);
            case SetAttribute:
                return setAttribute(edit);
            case Bypass:
                return bypass(edit);
            case DropOutput:
                return dropOutput(edit);
            case SetIrVersion:
                break;
            }
            return setIrVersion(edit);
        }();
        requireShapesToFit(m_copy);
        if (const auto added = addedFaults(m_copy); !added.empty())
            throw refusal(added.front()->message.brief());
        const auto warningsOf = [](const Report& report) {
            return std::ranges::count(report.findings, Severity::Warning, &Finding::severity);
        };
        const auto added = warningsOf(*m_copy.report) - warningsOf(*m_copy.original);
        m_copy.summary = {added > 0 ? done + " The model now has " + counted(added, "more warning") + u'.' : done};
        return std::move(m_copy);
    }

private:
    Error refusal(const Text& why) const { return noCopy(m_model, why); }
    Text nameOf(ValueId value) const { return Text::name(m_model[value].name); }
    Texts apply(const Edit& edit) { return extendCopy(m_copy, std::array{edit}, m_options); }

    /// For an edit that may change what is computed after it.
    void applyAndRedeclare(const Edit& edit)
    {
        apply(edit);
        // Each round mends the first of a chain, and so shows the next.
        for (std::size_t round = 0; round < m_model.values.size(); ++round) {
            std::vector<Edit> declarations;
            for (const Finding* finding : addedFaults(m_copy)) {
                for (const Repair& repair : finding->repairs) {
                    if (std::holds_alternative<edit::DropStaleTypes>(repair.edit)
                        || std::holds_alternative<edit::Declare>(repair.edit))
                        declarations.push_back(repair.edit);
                }
            }
            if (declarations.empty())
                break;
            extendCopy(m_copy, declarations, m_options);
        }
        extendCopy(m_copy, followShapes(m_copy), m_options);
    }

    Text expose(const UserEdit& edit)
    {
        const Address address = findValue(m_resolved, edit.subject);
        const auto value = std::get<ValueId>(address.element);
        if (m_model[value].scope == Model::main && isReturned(m_resolved.names, value))
            throw refusal(nameOf(value) + " is an output already.");
        const CallPath calls = callsFromMain(m_resolved, address);
        for (;;) {
            edit::Expose exposing{
                meaningIn(m_copy.report->model(), m_copy.ids[m_model[value].scope], m_model[value].name)};
            for (const NodeId call : calls)
                exposing.calls.push_back(m_copy.ids[call]);
            if (const NodeId scan = scanInTheWay(*m_copy.report, exposing)) {
                apply(edit::ScanToLoop{scan});
                continue;
            }
            const Text name = apply(exposing).front();
            return Text("Exposed %1 as the output %2, %3.")
                .arg(nameOf(value), name, typeName(m_copy.report->model()[Model::main].outputs.back().type));
        }
    }

    Text rename(const UserEdit& edit)
    {
        const auto id = std::get<ValueId>(findValue(m_resolved, edit.subject).element);
        const ScopeId scope = m_model[id].scope;
        const NodeId owner = m_model[scope].owner;
        if (edit.argument.empty())
            throw refusal("A value needs a name.");
        if (owner && m_model[owner].has(Trait::Generator) && liesOnBorder(m_model, m_resolved.names, id))
            throw refusal(nodeText(m_model, owner) + " finds " + nameOf(id) + " by its name.");
        for (const ValueId other : traceName(m_resolved, edit.argument).definitions) {
            const ScopeId theirs = m_model[other].scope;
            const char* clash = theirs == scope      ? "be defined twice, since it is"
                : liesWithin(m_model, scope, theirs) ? "shadow"
                : liesWithin(m_model, theirs, scope) ? "be shadowed by"
                                                     : nullptr;
            if (clash && other != id)
                throw refusal(Text("%1 would %2 %3.").arg(nameOf(other), clash, definitionText(m_model, other)));
        }
        apply(edit::RenameValue{id, edit.argument});
        return Text("Renamed %1 to %2, with %3.")
            .arg(nameOf(id), Text::name(edit.argument), counted(m_resolved.names.readsOf(id).size(), "read"));
    }

    Text setShapes(std::span<const UserEdit> edits)
    {
        InputShapes shapes;
        for (const UserEdit& edit : edits) {
            const ValueId input = findBorderValue(m_resolved, edit.subject);
            const auto shape = edit.argument.empty() ? std::nullopt : parseShape(edit.argument);
            if (m_model[input].kind != ValueKind::Input || m_model[input].declared.kind != Type::Kind::Tensor)
                throw refusal(nameOf(input) + " is no input tensor. The shape of an output follows from the inputs.");
            if (!shape)
                throw refusal("A shape is whole numbers from 0 on, names or ?, with commas between them.");
            shapes[input] = *shape;
        }
        m_copy = withInputShapes(m_copy.original, shapes, m_options);
        Texts inputs;
        for (const auto& [input, shape] : shapes)
            inputs.append(nameOf(input) + " " + typeName(m_copy.report->model()[m_copy.ids[input]].declared));
        return "Made " + inputs.join(" and ") + u'.'
            + (m_copy.summary.isEmpty() ? Text() : " Stored shapes followed in " + listed(m_copy.summary) + u'.');
    }

    Text setType(const UserEdit& edit)
    {
        const ValueId value = findBorderValue(m_resolved, edit.subject);
        const Type& type = m_copy.original->types[value].type;
        const ElementType element = parseElementType(edit.argument);
        if (element == ElementType::Undefined)
            throw refusal(Text::name(edit.argument) + " is no element type, such as float16, int32 or bool.");
        if (type.kind != Type::Kind::Tensor || type.element == ElementType::Undefined)
            throw refusal("Only a tensor of a known type can be cast, and " + nameOf(value) + " is none.");
        if (m_model[value].kind == ValueKind::Input && m_model[value].tensor)
            throw refusal(nameOf(value) + " has a default, which would no longer fit.");
        if (element != type.element)
            apply(edit::CastBorder{value, element});
        return "Made " + nameOf(value) + " " + plainText(elementName(element))
            + (element == type.element ? ", as it was." : ", with a Cast.");
    }

    Text setValue(const UserEdit& edit)
    {
        const auto id = std::get<ValueId>(findValue(m_resolved, edit.subject).element);
        const Value& value = m_model[id];
        const bool isInput = value.kind == ValueKind::Input;
        if (isInput ? value.scope != Model::main || value.declared.kind != Type::Kind::Tensor : !value.tensor)
            throw refusal(nameOf(id) + " is no weight, Constant or input tensor of the model.");
        const auto tensor =
            std::make_shared<const TensorData>(tensorFor(*m_copy.original, id, edit.argument, m_options.progress));
        applyAndRedeclare(edit::SetTensor{id, tensor});
        const Model& model = m_copy.report->model();
        const TensorRef& stored = model[model[m_copy.ids[id]].tensor];
        return Text("Set %1 to %2%3.")
            .arg(nameOf(id),
                stored.preview.empty() ? "new values of " + typeName(stored.type) : plainText(stored.preview),
                isInput ? ", as a constant" : "");
    }

    Text setAttribute(const UserEdit& edit)
    {
        constexpr std::size_t mostItems = 8;
        const std::size_t colon = edit.subject.rfind(':');
        if (colon == std::string::npos)
            throw refusal("Write NODE:NAME=LITERAL.");
        const NodeId node = findNode(m_resolved, edit.subject.substr(0, colon));
        const Attribute attribute = attributeFor(m_model, node, edit.subject.substr(colon + 1), edit.argument);
        applyAndRedeclare(edit::SetAttribute{node, attribute});
        return Text("Set %1 of %2 to %3.")
            .arg(Text::name(attribute.name), nodeText(m_model, node), attributeText(m_model, attribute, mostItems));
    }

    Text bypass(const UserEdit& edit)
    {
        const NodeId id = findNode(m_resolved, edit.subject);
        const Node& node = m_model[id];
        const Names& names = m_resolved.names;
        const ValueId source = names.operand(id, 0);
        if (!source || node.outputs.empty() || !node.outputs.front())
            throw refusal(nodeText(m_model, id) + " has no first input and output.");
        for (const ValueId other : node.outputs.subspan(1)) {
            if (other && !names.readsOf(other).empty())
                throw refusal(nodeText(m_model, id) + " also makes " + nameOf(other) + ", which is read.");
        }
        for (const ReadId read : names.readsOf(node.outputs.front())) {
            if (const ValueId meant = meaningIn(m_model, names[read].scope, m_model[source].name);
                meant != source && m_model[meant].scope != node.scope)
                throw refusal(
                    "For a reader, " + nameOf(source) + " would mean " + definitionText(m_model, meant) + u'.');
        }
        applyAndRedeclare(edit::Bypass{id});
        return Text("Bypassed %1: its readers read %2.").arg(nodeText(m_model, id), nameOf(source));
    }

    Text dropOutput(const UserEdit& edit)
    {
        const Scope& main = m_model[Model::main];
        auto output = std::ranges::find(main.outputs, edit.subject, &ValueInfo::name);
        if (output == main.outputs.end())
            output = std::ranges::find(
                main.outputs, m_model[findBorderValue(m_resolved, edit.subject)].name, &ValueInfo::name);
        if (output == main.outputs.end() || main.outputs.size() == 1)
            throw refusal(Text::name(edit.subject)
                + (output == main.outputs.end() ? " is no output of the model." : " is the model's only output."));
        apply(edit::DropOutput{static_cast<int>(output - main.outputs.begin())});
        Texts gone{counted(m_model.nodes.size() - m_copy.report->model().nodes.size(), "node")};
        for (const ValueId input : main.inputs) {
            if (!m_copy.ids[input] && !m_model[input].tensor)
                gone.append("the input " + nameOf(input));
        }
        return Text("Dropped the output %1, with %2.").arg(Text::name(output->name), listed(gone));
    }

    Text setIrVersion(const UserEdit& edit)
    {
        constexpr std::int64_t newestKnown = 13;
        const std::int64_t newest = std::max({newestKnown, onnxIrVersion(), m_model.irVersion});
        const std::int64_t version = parseInteger(QString::fromStdString(edit.subject)).value_or(0);
        if (version < 3 || version > newest)
            throw refusal("The IR version is a number from 3 to " + QString::number(newest) + u'.');
        if (const IrNeed need = irVersionNeeded(*m_copy.original); version < std::min(need.version, m_model.irVersion))
            throw refusal(Text("The model uses %1, which needs IR version %2.").arg(need.reason, need.version));
        apply(edit::SetIrVersion{version});
        return Text("Set the IR version from %1 to %2.").arg(m_model.irVersion, version);
    }

    Copy m_copy;
    const CopyOptions& m_options;
    const ResolvedModel& m_resolved = *m_copy.original->resolved;
    const Model& m_model = m_resolved.model;
};

} // namespace

const std::array<UserEdit::Spelling, 9> UserEdit::spellings{{
    {"--expose", "VALUE", "Make the value the last output, from any depth"},
    {"--rename", "VALUE=NEW", "Rename one definition, with all its reads"},
    {"--set-shape", "INPUT=SIZES", "Give an input another shape, such as batch,3,8,8"},
    {"--set-type", "VALUE=TYPE", "Cast an input or an output of the model"},
    {"--set-value", "VALUE=DATA", "Set a weight, Constant or input to a literal or a file"},
    {"--set-attribute", "NODE:NAME=LITERAL", "Set an attribute"},
    {"--bypass", "NODE", "Let its readers read its first input"},
    {"--drop-output", "NAME", "Drop an output, with all that only it needed"},
    {"--set-ir-version", "N", "Change the IR version"},
}};

UserEdit UserEdit::parse(Kind kind, std::string_view word)
{
    UserEdit edit{kind, std::string(word)};
    if (!takesArgument(edit))
        return edit;
    const std::size_t split =
        word.rfind(kind == Kind::SetShape && word.find('=') == std::string_view::npos ? ':' : '=');
    if (split == std::string_view::npos)
        throw Error(Error::Code::Usage,
            Text("%1 takes %2, and not %3.").arg(edit.spelling().flag, edit.spelling().form, Text::name(word)));
    return {kind, std::string(word.substr(0, split)), std::string(word.substr(split + 1))};
}

std::string UserEdit::word() const
{
    return takesArgument(*this) ? subject + '=' + argument : subject;
}

Copy applyUserEdits(
    const std::shared_ptr<const Report>& original, std::span<const UserEdit> edits, const CopyOptions& options)
{
    requireCopyable(original->model());
    Copy copy = Copy::of(original);
    while (!edits.empty()) {
        const auto shapes = std::ranges::find_if(edits, [](const UserEdit& edit) {
            return edit.kind != UserEdit::Kind::SetShape;
        }) - edits.begin();
        const auto step = edits.first(std::max<std::size_t>(shapes, 1));
        const Copy next = UserEditor(copy.report, options).run(step);
        copy.continueWith(next);
        copy.summary.append(next.summary.front());
        edits = edits.subspan(step.size());
    }
    return copy;
}

} // namespace scopelens
