#include "views/export/web/web_page.h"

#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/scene.h"
#include "views/diagram/theme.h"
#include "views/export/annotations.h"
#include "views/export/web/web_parts.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QResource>

namespace scopelens {
namespace {

QString pagePart(const char* name)
{
    return QString::fromUtf8(QResource(QStringLiteral(":/page/") + name).uncompressedData());
}

QString colourVariables(const Theme& theme)
{
    std::vector<std::pair<QString, QColor>> colours{{"background", theme.background()}, {"text", theme.text()},
        {"muted", theme.mutedText()}, {"capture", theme.capture()}, {"selection", theme.selection()},
        {"panel", theme.cluster(0).fill}, {"border", theme.cluster(0).line}};
    for (const Role role : {Role::Input, Role::Output, Role::Inout, Role::Unused})
        colours.emplace_back(roleName(role), theme.role(role).line);
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note})
        colours.emplace_back(severityLabel(severity), theme.severity(severity).line);
    QString css = theme.dark ? ":root.dark{" : ":root{";
    for (const auto& [name, colour] : colours)
        css += "--" + name + u':' + colour.name() + u';';
    return css + "}\n";
}

QStringList omissionsOf(const Model& model, const WebPictures& pictures)
{
    QStringList omissions;
    if (pictures.leftOut > 0)
        omissions += "To keep the page small, it has no picture of the inside of "
            + counted(pictures.leftOut, "deeper part") + u'.';
    if (model.nodes.size() > mostDescribedNodes)
        omissions += "The page's search and details know only the first " + counted(mostDescribedNodes, "node") + u'.';
    return omissions;
}

} // namespace

QStringList writeWebPage(const Scene& scene, QIODevice& device, const ExportOptions& options)
{
    const Model& model = scene.report->model();
    const WebPictures pictures = drawWebPictures(scene, options);
    const QStringList omissions = omissionsOf(model, pictures);

    QString script;
    for (const char* part : {"facts.js", "stage.js", "panel.js", "viewer.js"})
        script += pagePart(part);
    const QByteArray hash = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    const QString title =
        options.title.isEmpty() ? QFileInfo(plainText(model.path)).fileName() : plainParagraphs(options.title);
    const QString css = colourVariables({false}) + colourVariables({true})
        + QString::fromStdString(pictures.styles.css()) + pagePart("viewer.css");
    QByteArray others;
    for (const QByteArray& svg : pictures.svgs | std::views::drop(1))
        others += "<template>" + svg + "</template>\n";
    // qCompress puts the length before its zlib stream.
    const QByteArray facts = qCompress(webFactsOf(scene, options, pictures, omissions)).mid(sizeof(quint32)).toBase64();

    device.write(pagePart("page.html")
            .arg(QString(scene.dark ? "dark" : ""), QString::fromLatin1(hash), title.toHtmlEscaped(), css,
                QString::fromUtf8(pictures.svgs.front()), QString::fromUtf8(others), QString::fromLatin1(facts), script)
            .toUtf8());
    return omissions;
}

} // namespace scopelens
