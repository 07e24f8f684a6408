#pragma once

#include "model/report/report.h"

#include <QList>

// Short ways for a test to name a case, a scope or a value. They throw where there is none.
namespace scopelens::test {

/// `name` is that of a file in tests/cases, without its ending.
std::shared_ptr<const ResolvedModel> resolveCase(const QString& name);
/// Of graphs and functions in ONNX's own syntax, with this opset and those of "local" and "com.microsoft".
std::shared_ptr<const ResolvedModel> resolveText(const std::string& text, int opset = 17);
ScopeId scopeAt(const ResolvedModel& resolved, const std::string& id);
/// What the name means in that scope.
ValueId valueAt(const ResolvedModel& resolved, const std::string& scopeId, const std::string& name);
/// The cells of a tab-separated file, without its heading.
QList<QStringList> rowsOf(const QString& path);

} // namespace scopelens::test
