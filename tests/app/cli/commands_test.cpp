#include "tests/app/cli/program.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aProfileIsPrintedAndPainted()
    {
        const QString files = examplePath("decoding_loop.txtpb") + u' ' + examplePath("decoding_loop.profile.json");
        const Result json = run("profile --json --skip-first-run " + files);
        QVERIFY(holds(json["scopes"][1], R"({"id": "main/0.body", "runs": 3})"));
        QVERIFY(holds(
            json["nodes"][1], R"({"scope": "main/0.body", "node": 0, "runs": 3, "provider": "CPUExecutionProvider"})"));
        QVERIFY(json["unmatched"].toArray().isEmpty());
        QVERIFY(run("profile " + files).output.contains("then_branch ran 6 times, else_branch never ran"));
        const QString svg = exported(QString(files).replace(u' ', " --profile "));
        QVERIFY(svg.contains(R"(data-scope="main/0.body/5.else_branch" data-parent="main/0.body" data-runs="0")"));
        QVERIFY(svg.contains("data-self-us") && svg.contains("Share of"));
        QCOMPARE(run("profile ok_loop_basic.txtpb " + examplePath("decoding_loop.profile.json")).status, 2);
        QVERIFY(run("inspect " + examplePath("decoding_loop.profile.json")).complaints.contains("This is a profile"));
    }

    void dotShowsTheProfile()
    {
        const QTemporaryDir folder;
        const QString dot = folder.filePath("p.dot");
        QCOMPARE(run("export " + examplePath("decoding_loop.txtpb") + " --profile "
                     + examplePath("decoding_loop.profile.json") + " -o " + dot)
                     .status,
            0);
        const QByteArray text = QByteArray::fromStdString(readFile(dot));
        QVERIFY(text.contains("never ran") && text.contains("\"data-self-us\"="));
    }

    void aReleasedViewIsDrawnAndSavedAgain()
    {
        const QTemporaryDir folder;
        const QString model = examplePath("decoding_loop.txtpb");
        const QString released = sourcePath("tests/released/format_1.view.json");
        const QString svg = exported(model + " --view " + released);
        QVERIFY2(svg.contains("Looks the token up") && svg.contains("The penalty") && svg.contains("class=\"trace\""),
            qPrintable(svg.left(300)));
        QVERIFY(svg.contains("closed-scope\" data-scope=\"main/0.body/5.else_branch"));
        QCOMPARE(run("export " + model + " --view - -o " + folder.filePath("v.json"),
                     "\xef\xbb\xbf" + QByteArray::fromStdString(readFile(released)))
                     .status,
            0);
        QCOMPARE(exported(model + " --view " + folder.filePath("v.json")), svg);
        QVERIFY(exported("ok_loop_basic.txtpb --view " + released)
                .contains("format_1.view.json: ok_loop_basic.txtpb has nothing"));
        QVERIFY(exported(model + " --overview --view " + released).contains("excludes --overview"));
        QVERIFY(run("export " + model + " --view - -o " + folder.filePath("a.svg"), "{\"format\": 2}")
                .complaints.contains("newer"));
    }

    void deepModelsNeedNoLargeStack()
    {
        const QTemporaryDir folder;
        const QString model = folder.filePath("deep.onnx");
        writeModel(deepModel(250), model);
        for (const QString& command :
            {"check " + model, "diff " + model + u' ' + model, "export " + model + " -o " + model + ".svg"})
            QCOMPARE(runShell("ulimit -s 512; \"$SCOPELENS\" " + command).status, 0);
    }

    void weightsThatWereNotReadAreNotEqual()
    {
        const QTemporaryDir folder;
        const ModelSpec model{
            {{{"x"}}, {{.name = "w", .externalFile = "w.bin"}}, {{"Add", {"x", "w"}, {"y"}}}, {{"y"}}}};
        for (const char* name : {"a.onnx", "b.onnx"})
            writeModel(model, folder.filePath(name));
        const QString both = folder.filePath("a.onnx") + u' ' + folder.filePath("b.onnx");
        QCOMPARE(run("diff " + both).status, 2);
        QCOMPARE(run("diff --no-weights " + both).status, 0);
        writeFile(folder.filePath("w.bin"), "12345678");
        QCOMPARE(run("diff " + both).status, 0);
        QVERIFY(run("diff " + both).output.contains("the same w.bin"));
    }

    void copiesAreWrittenWithTheirStatus()
    {
        const QTemporaryDir folder;
        const QString copy = " -o " + folder.filePath("copy.onnx");
        QCOMPARE(run("fix --dry-run bad_capture_renamed.txtpb" + copy).status, 0);
        QVERIFY(QDir(folder.path()).isEmpty());
        QVERIFY(holds(run("fix --json bad_capture_renamed.txtpb" + copy)["fixed"][0], R"({"code": "undefined-name"})"));
        QCOMPARE(run("check " + folder.filePath("copy.onnx")).status, 0);
        QCOMPARE(run("fix " + folder.filePath("copy.onnx") + copy).status, 2);
        QCOMPARE(run("fix bad_capture_dropped.txtpb" + copy).status, 1);
        QCOMPARE(run("extract --scope main/0.body " + examplePath("decoding_loop.txtpb") + copy).status, 0);
        QVERIFY(run("specialize --value sample=false " + examplePath("decoding_loop.txtpb") + copy)
                .output.contains("Ifs 2 → 0"));
        for (const QString command : {"fix ", "specialize ", "extract --scope main "})
            QVERIFY(
                run(command + examplePath("decoding_loop.ort") + copy).complaints.contains("no copy of an .ort file"));
    }

    void namesStayTextInTablesAndJson()
    {
        const QTemporaryDir folder;
        const std::string controls = "a\xc2\x9b\xe2\x80\xae"; // NOLINT(misc-misleading-bidirectional)
        writeModel({{{{"=1+1"}, {"\"b"}, {controls}}, {}, {{"Sum", {"=1+1", "\"b", controls}, {"@y"}}}, {{"@y"}}}},
            folder.path() + "/:a.onnx");
        const auto roles = [&](const QString& flag) {
            return runShell("cd " + folder.path() + " && \"$SCOPELENS\" roles :a.onnx " + flag);
        };
        QVERIFY(roles("--table").output.contains("\n'=1+1\tinput\n'\"b\tinput\n"));
        QVERIFY(roles("--rows").output.contains("main\tmain\t'@y\toutput\tfloat32[2]\t8\n"));
        const Result json = roles("--json");
        QVERIFY(json.output.contains(R"(a\u009b\u202e)"));
        QCOMPARE(json["functions"][0]["placeholders"][2]["name"].toString().toStdString(), controls);
    }

    void diffSaysWhatChanged()
    {
        const Result same = run("diff ok_capture_basic.txtpb ok_capture_basic.txtpb");
        QCOMPARE(same.status, 0);
        QVERIFY2(same.output.contains("No difference."), qUtf8Printable(same.output));
        QCOMPARE(run("diff ok_capture_basic.txtpb absent.onnx").status, 2);
        QCOMPARE(run("diff absent.onnx ok_capture_basic.txtpb").status, 2);

        const QTemporaryDir folder;
        ModelSpec model{
            {{{"c", "bool[]"}, {"x"}}, {{"w"}}, {ifNode("c", {"y"}, returning("w"), returning("x"))}, {{"y"}}}};
        writeModel(model, folder.filePath("a.onnx"));
        model.graph.initializers[0].name = "renamed";
        writeModel(model, folder.filePath("b.onnx"));
        const QString line = "diff " + folder.filePath("a.onnx") + u' ' + folder.filePath("b.onnx");
        const Result json = run(line + " --json");
        QCOMPARE(json.status, 1);
        QVERIFY(holds(json["changes"][0],
            R"({"kind": "read-broken", "before": {"scope": "main/0.then_branch", "node": 0, "name": "w"},
            "after": {"scope": "main/0.then_branch", "node": 0, "name": "w"}})"));
        QVERIFY(holds(json["changes"][1], R"({"kind": "renamed"})"));
        QVERIFY(holds(
            json["pairs"][0], R"({"before": {"scope": "main", "node": 0}, "after": {"scope": "main", "node": 0}})"));
        QCOMPARE(json["pairs"].toArray().size(), 3);

        for (const char* name : {"d.png", "d.pdf", "d.svg"})
            QCOMPARE(run(line + " -o " + folder.filePath(name)).status, 1);
        QFile picture(folder.filePath("d.svg"));
        QVERIFY(picture.open(QIODevice::ReadOnly));
        const QByteArray svg = picture.readAll();
        for (const char* part :
            {R"(class="before")", R"(class="after")", R"(data-kind="read-broken")", R"(data-change="changed")"})
            QVERIFY2(svg.contains(part), part);
        QCOMPARE(run(line + " -o " + folder.filePath("d.dot")).status, 2);
    }

    void diffOfRealRewritesFitsAScreen()
    {
        SKIP_WITHOUT_CORPUS();
        const QHash<QString, QStringList> expected{
            {"torchscript_rnnt_nested_loops.prefix.onnx", {"5 reads name nothing", "emb.weight", "prefix `p_`"}},
            {"t5_6l_scripted_greedy_loop.extract.onnx", {"262 reads name nothing", "initializers 132 → 0"}},
            {"torchscript_rnnt_nested_loops.fp16_keepio.onnx", {"Greater", "`threshold` is float32"}},
            {"gpt2_12l_decoder_model_merged.ortfp16.onnx",
                {"3 reads name values", "added in main: Cast ×52", "now name outer values"}},
            {"silero_vad.prefix.onnx", {"Only names differ."}},
            {"silero_vad.onnxslim.onnx",
                {"scopes 51 → 31", "Ifs 25 → 15", "Ifs were folded", "became initializers", "outer one 0 → 16"}},
            {"t5_6l_scripted_greedy_loop.ort_extended.onnx",
                {"30 times, 7 nodes", "became SimplifiedLayerNormalization", "270 → 105"}},
            {"gpt2_12l_decoder_model_merged.ort_basic.onnx", {"−2,534 Constants, −805 others"}},
            {"torchscript_moe_12l_96_ifs.quant_sub.onnx",
                {"108 times, Gemm became", "96 times, Gemm became", "864 → 1,440"}},
            {"llama_32l_modules_as_functions.inline.onnx", {"7 functions were inlined"}}};
        for (const QStringList& row : rowsOf(corpusPath("rewritten/pairs.tsv"))) {
            const QString line = "diff " + corpusPath(row[0]) + u' ' + corpusPath("rewritten/" + row[1]);
            const QString text = run(line).output;
            QVERIFY2(text.count(u'\n') <= 24, qUtf8Printable(text));
            for (const QString& part : expected.value(row[1]))
                QVERIFY2(text.contains(part), qUtf8Printable(part + " is not in " + text));
            const QJsonArray changes = run(line + " --json")["changes"].toArray();
            const auto isBroken = [](const QJsonValue& change) { return change["kind"] == "read-broken"; };
            QCOMPARE(std::find_if_not(changes.begin(), changes.end(), isBroken) - changes.begin(), row[6].toInt());
        }
    }

    void shapesAndFlowFollowAssumptions()
    {
        const QString loop = sourcePath("resources/examples/decoding_loop.txtpb");
        const Result shapes = run("shapes --json --scope main bad_shape_mismatch.onnxtxt");
        QCOMPARE(shapes.status, 0);
        QVERIFY(
            holds(shapes["values"][0], R"({"scope": "main", "name": "x", "type": "float32[n,4]", "dims": ["n", 4]})"));

        QVERIFY(holds(run("flow --json " + loop)["owners"][1],
            R"({"op": "If", "condition": "sample", "depends_on": "inputs", "taken": null, "reachable": true, "carried": []})"));
        const Result flow = run("flow --json --value sample=false " + loop);
        QVERIFY(holds(flow["owners"][0]["carried"][0], R"({"name": "token", "in": "int64[1]", "changing_axes": []})"));
        QVERIFY(holds(flow["owners"][1], R"({"taken": "else_branch"})"));
        QVERIFY(holds(flow["owners"][2], R"({"reachable": false})"));

        const QTemporaryDir folder;
        QCOMPARE(run("export --value=sample=0 -o " + folder.filePath("a.svg") + u' ' + loop).status, 0);
        const std::string svg = readFile(folder.filePath("a.svg"));
        QVERIFY(svg.find("Assuming sample = 0.") != std::string::npos);
        QVERIFY(svg.find(R"(data-reachable="false")") != std::string::npos);
    }

    void aBadAssumptionIsWrongUsage()
    {
        const QTemporaryDir folder;
        for (const QString& command :
            QStringList{"", "shapes", "flow", "check", "roles", "export -o " + folder.filePath("a.svg")}) {
            const Result result = run(command + " bad_shape_mismatch.onnxtxt --dim batch=1");
            QCOMPARE(result.status, 2);
            QVERIFY2(result.complaints.contains("The choices are n."), qPrintable(result.complaints));
        }
        const Result failing = run("shapes bad_shape_mismatch.onnxtxt --dim n=2");
        QCOMPARE(failing.status, 1);
        QVERIFY2(failing.complaints.contains("float32[2,4]") && failing.complaints.contains("float32[3]"),
            qPrintable(failing.complaints));
    }

    void exitsWithTheRightStatus_data()
    {
        QTest::addColumn<int>("status");
        const auto add = [](const char* line, int status) { QTest::newRow(line) << status; };
        add("--help", 0);
        add("export --help", 0);
        add("inspect bad_cycle_through_capture.txtpb", 0);
        add("roles bad_loop_body_input_count.txtpb", 0);
        add("trace bad_capture_dropped.txtpb w", 0);
        add("trace ok_loop_basic.txtpb check", 1);
        add("trace ok_loop_basic.txtpb acc --scope main", 1);
        add("trace ok_loop_basic.txtpb w --scope nowhere", 2);
        add("check ok_loop_basic.txtpb bad_shadow_loop_input.txtpb", 0);
        add("check --strict bad_shadow_loop_input.txtpb", 1);
        add("check --strict note_if_rank_differs.txtpb", 0);
        add("check bad_capture_dropped.txtpb ok_loop_basic.txtpb", 1);
        add("check --ignore cycle --ignore undefined-name bad_capture_dropped.txtpb", 0);
        add("check --ignore no-such-code ok_loop_basic.txtpb", 2);
        add("check absent.onnx bad_capture_dropped.txtpb", 2);
        add("explain ok_loop_basic.txtpb unrelated", 1);
        add("inspect", 2);
        add("inspect ok_loop_basic.txtpb ok_scan8.txtpb", 2);
        add("--trace w inspect ok_loop_basic.txtpb", 2);
        add("export ok_loop_basic.txtpb", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --expand some", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --theme blue", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --open no/such/module", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --close main/group[0]", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --keep main:7", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --highlight finding:0", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --focus main:0 --steps -1,1", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --crop 1,2,3", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --crop 0,0,0,0", 2);
        add("export ok_loop_basic.txtpb -o unused.svg --crop 90000,90000,10,10", 2);
    }

    void exitsWithTheRightStatus()
    {
        QFETCH(int, status);
        const Result result = run(QTest::currentDataTag());
        QCOMPARE(result.status, status);
        QVERIFY(status == 0 ? !result.output.isEmpty() : !(result.output + result.complaints).isEmpty());
        QVERIFY(status != 2 || result.complaints.contains("scopelens: "));
    }

    void namesItsLibraries()
    {
        QVERIFY(
            run("--version").output.contains(QRegularExpression(R"(Scopelens \d.*\nONNX \d.*\nQt 6.*\nGraphviz \d)")));
    }

    void inspects()
    {
        const Result result = run("inspect ok_loop_basic.txtpb --json");
        QCOMPARE(result.complaints, "");
        QCOMPARE(result["format"], 1);
        QVERIFY(holds(result["scopes"][0], R"({"id": "main", "parent": null, "nodes": 1, "captures": []})"));
        QVERIFY(holds(result["scopes"][1], R"({"id": "main/0.body", "parent": "main", "label": "main › repeat › body",
            "captures": [{"name": "w", "defined_in": "main"}]})"));
        QVERIFY(holds(result["captured_reads"][0],
            R"({"scope": "main/0.body", "slot": 1, "name": "w", "defined_in": "main", "levels": 1})"));
        QVERIFY(
            run("inspect ok_loop_basic.txtpb").output.contains("  captures w: an initializer of main, 1 level up\n"));
    }

    void listsAndDrawsGroupsOnlyWhenAsked()
    {
        const QTemporaryDir folder;
        const QString model = folder.filePath("model.onnx");
        writeModel(decoderModel(12, false), model);
        QVERIFY(run("inspect --json " + model)["groups"].isUndefined());
        const QJsonArray groups = run("inspect --groups --json " + model)["groups"].toArray();
        const auto stack =
            std::ranges::find_if(groups, [](const QJsonValue& group) { return group["repeat"].toInt() > 9; });
        QVERIFY(stack != groups.end());
        const QString id = stack->toObject()["id"].toString();
        const auto isLayer = [&](const QJsonValue& group) { return group["parent"] == id; };
        QCOMPARE(std::ranges::count_if(groups, isLayer), stack->toObject()["repeat"].toInt());
        const QString layer = std::ranges::find_if(groups, isLayer)->toObject()["id"].toString();
        const auto drawn = [](const QString& kind, const QString& group) {
            return "class=\"" + kind + "\" data-group=\"" + group + u'"';
        };

        const QString flat = exported(model);
        QVERIFY(!flat.contains("data-group"));
        QCOMPARE(exported(model + " --groups").count("data-op="), flat.count("data-op="));
        QVERIFY(exported(model + " --groups --close " + id).contains(drawn("closed-group", id)));
        QVERIFY(exported(model + " --overview --open " + layer).contains(drawn("group", layer)));
        QVERIFY(exported(model + " --overview").count("data-op=") < flat.count("data-op=") / 10);
    }

    void drawsAroundSeveralValuesAndNodes()
    {
        const QTemporaryDir folder;
        const QString model = folder.filePath("model.onnx");
        ModelSpec chain{{.inputs = {{"v0"}}, .outputs = {{"v40"}}}};
        for (int index = 0; index < 40; ++index)
            chain.graph.nodes.push_back(
                {"Neg", {"v" + std::to_string(index)}, {"v" + std::to_string(index + 1)}, "n" + std::to_string(index)});
        writeModel(chain, model);
        const QString picture = exported(model + " --around v5 --around n30");
        for (const int node : {4, 5, 29, 30, 31})
            QVERIFY(picture.contains(QStringLiteral("data-node=\"%1\"").arg(node)));
        QVERIFY(!picture.contains("data-node=\"18\""));
    }

    void traces()
    {
        const QJsonValue definition = run("trace ok_capture_basic.txtpb mid --json")["definitions"][0];
        QVERIFY(holds(definition, R"({"scope": "main", "kind": "node_output", "node": 0, "type": "float32[2]",
            "reads": [{"scope": "main/1.then_branch", "node": 0, "slot": 2, "levels": 1}]})"));
        QVERIFY(
            holds(run("trace bad_capture_dropped.txtpb w --json")["unresolved_reads"][0], R"({"node": 0, "slot": 1})"));
        QVERIFY(run("trace ok_loop_basic.txtpb acc").output.contains("starts as x, input 2 of Loop repeat in main"));
    }

    void listsRoles()
    {
        QVERIFY(holds(run("roles ok_loop_basic.txtpb --json")["functions"][1]["placeholders"][2],
            R"({"name": "acc", "role": "inout", "pair": "acc_next", "basis": "declared", "reason": "carried by Loop", "badges": [], "bytes": 8})"));
        QVERIFY(run("roles ok_loop_basic.txtpb").output.contains("  To copy in: 9 bytes\n"));
        QVERIFY(run("roles ok_loop_basic.txtpb --table").output.contains("\nacc\t\tinout\n"));
    }

    void checksPastAnUnreadableFile()
    {
        const QJsonValue files = run("check absent.onnx bad_shadow_initializer.txtpb --json")["files"];
        QVERIFY(files[0]["error"].toString().contains("absent.onnx"));
        QVERIFY(holds(files[1]["findings"][0], R"({"code": "shadowing", "severity": "error", "name": "w",
            "scope": "main/0.then_branch", "node": null, "related": [{"scope": "main", "node": null, "name": "w"}]})"));

        const QString text = run("check bad_capture_dropped.txtpb ok_scan9.txtpb").output;
        QVERIFY(text.startsWith("bad_capture_dropped.txtpb:main/1.then_branch:0: error: `w` is read by"));
        QVERIFY(text.contains("no findings in"));
    }

    void explainsStandardInput()
    {
        const QJsonValue match =
            run("explain bad_cycle_through_capture.txtpb - --json", "Error: the graph is not acyclic.")["matches"][0];
        QVERIFY(holds(match, R"({"scope": "main", "node": 0})"));
        QCOMPARE(match["finding"]["code"], "cycle");
    }

    void keepsEscapesOutOfTheTerminal()
    {
        const QTemporaryDir folder;
        const std::string name = "\x1b[2J%1\xff";
        writeModel(
            {.graph = {.inputs = {{name}}, .nodes = {ifNode(name, {}, returning(name), returning("?" + name), name)}}},
            folder.filePath("model.onnx"));
        for (const char* command : {"inspect", "roles", "check"}) {
            const QString output = run(command + (" " + folder.filePath("model.onnx"))).output;
            QVERIFY2(output.contains("\\x1b[2J%1\\xff") && !output.contains(u'\x1b'), command);
        }
    }

    void opensAnyFileName()
    {
        const QTemporaryDir folder;
        for (const char* name : {R"(m\303\266del)", R"(latin\366)"}) {
            const Result result = runShell(QStringLiteral(R"(file=$(printf '%1/%2'); cp ok_scan9.txtpb "$file";
                LC_ALL=POSIX "$SCOPELENS" inspect "$file" --json; rm "$file")")
                    .arg(folder.path(), name));
            QCOMPARE(result.complaints, "");
            QCOMPARE(result["scopes"].toArray().size(), 2);
        }
    }

    void worksInAFolderWhoseNameIsNotUtf8()
    {
        const QTemporaryDir folder;
        writeModel(
            {{.initializers = {{"w", "float32[2]", {}, "w.bin"}}, .outputs = {{"w"}}}}, folder.filePath("m.onnx"));
        const Result result =
            runShell(QStringLiteral(R"(cd '%1'; name=$(printf 'caf\351'); mkdir "$name"; mv m.onnx "$name"
            cd "$name"; printf 12345678 > w.bin; "$SCOPELENS" check --strict m.onnx > /dev/null
            echo $?; "$SCOPELENS" export m.onnx -o "$name.svg"; head -c 5 "$name.svg"; rm -r "../$name")")
                    .arg(folder.path()));
        QCOMPARE(result.complaints, "");
        QCOMPARE(result.output, "0\n<?xml");
    }

    void aDiskThatFillsLeavesTheOldPicture()
    {
        const QTemporaryDir folder;
        for (const QString format : {"svg", "png", "pdf", "dot"}) {
            const QString path = folder.filePath("old." + format);
            writeFile(path, "old");
            // A limit on the size of files fails a write as a full disk does.
            const Result result =
                runShell("trap '' XFSZ; ulimit -f 1; \"$SCOPELENS\" export ok_capture_four_levels.txtpb -o " + path);
            QCOMPARE(result.status, 2);
            QVERIFY2(result.complaints.contains(path + ": File too large"), qPrintable(result.complaints));
            QCOMPARE(readFile(path), "old");
        }
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 4);
    }

    void endsQuietlyAtAClosedPipeAndLoudlyAtAFullDisk()
    {
        const QTemporaryDir folder;
        writeModel(randomModel(1, {.nodes = 5000}), folder.filePath("model.onnx"));
        const QString command = "\"$SCOPELENS\" inspect " + folder.filePath("model.onnx");
        QCOMPARE(runShell("(" + command + "; echo $? >&2) | true").complaints, "0\n");
        if (QFile::exists("/dev/full"))
            QCOMPARE(runShell(command + " > /dev/full").status, 2);
    }
};

} // namespace

SCOPELENS_SUITE(CommandsTest)
#include "commands_test.moc"
