#include "tests/support/profile_text.h"

#include <QStringList>

namespace scopelens::test {
namespace {

struct ProfileWriter {
    QStringList events;
    int clock = 0;

    void add(const char* category, const std::string& name, int start, const QString& arguments = {})
    {
        events.append(QStringLiteral(
            R"({"cat" : "%1","pid" :7,"tid" :7,"dur" :%2,"ts" :%3,"ph" : "X","name" :"%4","args" : {%5}})")
                .arg(category, QString::number(clock - start), QString::number(start), name.c_str(), arguments));
    }

    void write(const PassSpec& pass)
    {
        const int start = clock++;
        for (const KernelSpec& kernel : pass) {
            const int begin = clock;
            clock += 5;
            for (const PassSpec& inner : kernel.passes)
                write(inner);
            clock += 5;
            add("Node", kernel.name + "_kernel_time", begin,
                QStringLiteral(R"("output_type_shape" : [{"float":[%1]}],"node_index" : "%2",)"
                               R"("input_type_shape" : [{"float":[%1]}],"provider" : "%3","op_name" : "%4")")
                    .arg(QString::number(kernel.length), QString::number(kernel.index), kernel.provider.c_str(),
                        kernel.op.c_str()));
        }
        add("Session", "SequentialExecutor::Execute", start);
    }
};

} // namespace

std::string profileText(const std::vector<PassSpec>& runs)
{
    ProfileWriter writer;
    for (const PassSpec& run : runs) {
        const int start = ++writer.clock;
        writer.write(run);
        writer.add("Session", "model_run", start);
    }
    return ("[\n" + writer.events.join(",\n") + "\n]\n").toStdString();
}

} // namespace scopelens::test
