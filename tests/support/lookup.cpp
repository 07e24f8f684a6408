#include "tests/support/lookup.h"

#include "model/ir/labels.h"
#include "model/onnx/reader.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"

namespace scopelens::test {

std::shared_ptr<const ResolvedModel> resolveCase(const QString& name)
{
    return resolve(sourcePath("tests/cases/" + name + ".txtpb"));
}

std::shared_ptr<const ResolvedModel> resolveText(const std::string& text, int opset)
{
    const std::string head =
        R"(<ir_version: 8, opset_import: ["" : )" + std::to_string(opset) + R"(, "local" : 1, "com.microsoft" : 1]>)";
    return std::make_shared<ResolvedModel>(readModelBytes(head + '\n' + text, "model.onnxtxt"));
}

ScopeId scopeAt(const ResolvedModel& resolved, const std::string& id)
{
    if (const ScopeId scope = findScope(resolved.model, id))
        return scope;
    throw std::out_of_range("There is no scope " + id);
}

ValueId valueAt(const ResolvedModel& resolved, const std::string& scopeId, const std::string& name)
{
    if (const ValueId value = meaningIn(resolved.model, scopeAt(resolved, scopeId), name))
        return value;
    throw std::out_of_range("There is no " + name + " in " + scopeId);
}

QList<QStringList> rowsOf(const QString& path)
{
    QList<QStringList> rows;
    for (const QString& line : QString::fromStdString(readFile(path)).split(u'\n', Qt::SkipEmptyParts).mid(1))
        rows.append(line.split(u'\t'));
    return rows;
}

} // namespace scopelens::test
