#pragma once

#include "model/ir/model.h"

#include <QString>

#include <string>
#include <utility>
#include <vector>

// One model in each of the forms that people bring.
namespace scopelens::test {

std::string readFile(const QString& path);
/// A file of resources/examples.
QString examplePath(const QString& name);
/// Creates its folder, and throws where it cannot write.
void writeFile(const QString& path, std::string_view bytes);
/// The paths of the models in tests/cases.
QStringList casePaths();

/// These take protobuf text.
std::string asBinary(const std::string& text);
std::string asJson(const std::string& text, bool camelCase = false);

std::string gzipped(std::string_view bytes);
/// The contents "-> target" make a symbolic link, and "== target" a hard one.
using Members = std::vector<std::pair<std::string, std::string>>;
std::string zipped(const Members& members);
std::string tarred(const Members& members);

/// A length-delimited protobuf field, and the same without its contents.
std::string wireField(std::uint32_t number, std::string_view contents);
std::string wireHeader(std::uint32_t number, std::uint64_t length);

std::shared_ptr<const Model> readBytes(std::string bytes, const QString& name = "model.onnx");
/// The Error's text; empty where the bytes can be read.
QString refusalOf(std::string bytes, const QString& name = "model.onnx");
/// The scopes, values, nodes and attributes as lines of text.
QString describe(const Model& model);

} // namespace scopelens::test
