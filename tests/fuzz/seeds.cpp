// Writes the first inputs of a fuzz target, from the project's own fixtures: fuzz_seeds TARGET FOLDER
#include "model/analysis/address/resolved_model.h"
#include "model/notes/notes.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/support/file_forms.h"
#include "tests/support/paths.h"

#include <QDir>

using namespace scopelens;
using namespace scopelens::test;

namespace {

std::vector<std::string> modelTexts()
{
    std::vector<std::string> texts;
    for (const QString& path : casePaths())
        texts.push_back(readFile(path));
    for (const QFileInfo& file : QDir(sourcePath("resources/examples")).entryInfoList({"*.txtpb"}))
        texts.push_back(readFile(file.filePath()));
    texts.emplace_back(R"(producer_name: "GlowONNXModelWriter" ir_version: 7 graph {
        node { op_type: "Glow_Relu" input: "x" output: "r" attribute { name: "partitionName" s: "a" } }
        node { op_type: "Identity" input: "r" output: "t" attribute { name: "partitionName" s: "a" }
            attribute { name: "isIntermediateOutputForDAG" i: 1 } }
        node { op_type: "Identity" input: "t" output: "x" attribute { name: "partitionName" s: "b" } }
        input { name: "x" doc_string: "$offline:0$trainable:1$layout:*" } output { name: "x" } }
        metadata_props { key: "numPartitions" value: "2" } metadata_props { key: "partition_0_name" value: "a" }
        metadata_props { key: "partition_1_name" value: "b" })");
    return texts;
}

std::vector<std::string> seedsFor(std::string_view target)
{
    if (target == "message") {
        return {
            "Nodes in a graph must be topologically sorted, however input 'w' of node: \nname: sum OpType: Add\n is "
            "not output of any previous nodes.\n\n==> Context: Bad node spec for node. Name: pick OpType: If",
            "\x1b[1;31m[ONNXRuntimeError] : 10 : INVALID_GRAPH : This is an invalid model. In Node, (\"pick\", If, "
            "\"\", "
            "-1) : (\"x\": tensor(bool),) -> (\"y\",) , Error Duplicate definition of name (x).",
            "[ShapeInferenceError] (op_type:If, node name: pick): Graph has 1 inputs but 0 were provided"};
    }
    if (target == "view")
        return {readFile(sourcePath("tests/released/format_1.view.json"))};
    if (target == "edit") {
        return {"0logits\n1hidden=state", "2context=batch,4\n2start_token=(batch)", "3context=float16\n7tokens",
            "4eos_penalty=[0, 1e3, -inf, 2, 3, 4]\n4sample=true", "5best:axis=-1\n89", "6main/0.body:3\n4w_hidden=0"};
    }
    if (target == "npy" || target == "feeds") {
        std::vector<std::string> seeds;
        for (const std::string type : {"<f4", ">f8", "<i8", "|b1", "<U1", "|S2", "<f2", "<c8"}) {
            const std::string header = "{'descr': '" + type + "', 'fortran_order': True, 'shape': (1, 4), }\n";
            const std::string npy = std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0'
                + header + std::string(std::size_t{4} * (type[1] == 'U' ? 4 : type[2] - '0'), '\0');
            const std::string coded = QByteArray::fromStdString(npy).toBase64().toStdString();
            if (target == "npy")
                seeds.push_back(npy);
            else
                seeds.insert(
                    seeds.end(), {zipped({{"context.npy", npy}}), R"([{"context": {"array": ")" + coded + R"("}}])"});
        }
        seeds.push_back("\x08\x01\x08\x04\x10\x01" + wireField(8, "context") + wireField(9, std::string(16, '\0')));
        return seeds;
    }
    if (target == "ort")
        return {readFile(examplePath("decoding_loop.ort"))};
    if (target == "profile") {
        const QByteArray text = QByteArray::fromStdString(readFile(examplePath("decoding_loop.profile.json")));
        const QByteArray run = text.left(text.indexOf('\n', text.indexOf("model_run")));
        return {run.toStdString(),
            QByteArray(run).replace(R"(CPUExecutionProvider","op_name":"M)", R"(GPU","op_name":"M)").toStdString()};
    }
    std::vector<std::string> seeds;
    for (const std::string& text : modelTexts()) {
        if (target == "text")
            seeds.insert(seeds.end(), {text, asJson(text, seeds.size() % 4 == 0)});
        else
            seeds.push_back(asBinary(text));
    }
    if (target == "text") {
        seeds.emplace_back(R"(<ir_version: 8, opset_import: ["" : 17]> g (bool c, float[N] x) => (float[N] y) {
            k = Constant <value = float[2] {0.5, 1e3}> () y = If <then_branch = t () => (float[N] r) { r = a.F(x) }> (c) }
            <domain: "a", opset_import: ["" : 17]> F <alpha> (x) => (y) { y = Elu <alpha: float = @alpha> (x) })");
    } else if (target == "binary") {
        const Members members{{"a/model", seeds.front()}, {"a/weights", "1"}, {"a/weight_0", "\x10\x01"}};
        seeds.insert(seeds.end(),
            {gzipped(seeds.front()), zipped(members), tarred(members),
                zipped({{"a", tarred(members)}, {"b", zipped(members)}}),
                tarred({{"m", seeds.front()}, {"h", "== m"}, {"d/s.onnx", "-> ../m"}, {"e", "-> d"}}),
                asBinary("ir_version: 8 graph { initializer { data_type: 10 dims: 1000 raw_data: '"
                    + std::string(2000, 'x') + "' } }")});
    }
    return seeds;
}

void writeNotesSeed(const QString& path)
{
    const auto resolved = fuzz::faultyExample();
    Notes notes{.pins = {*anchorOf(*resolved, ValueId(0))}};
    for (const Element& element : ElementSet{ScopeId(1), NodeId(1), ValueId(2)})
        notes.notes.push_back({*anchorOf(*resolved, element), "Look here"});
    writeNotes(path, notes);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const QDir folder(argv[2]);
    if (std::string_view(argv[1]) == "notes") {
        writeNotesSeed(folder.filePath("seed"));
        return EXIT_SUCCESS;
    }
    int number = 0;
    for (const std::string& seed : seedsFor(argv[1]))
        writeFile(folder.filePath("seed-" + QString::number(number++)), seed);
    return EXIT_SUCCESS;
}
