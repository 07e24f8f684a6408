#pragma once

#include "model/analysis/address/cluster_tree.h"

#include <QObject>

#include <array>

class QWidget;

namespace scopelens {

class FindingsPanel;
class FlowPanel;
class Inspector;
class NotesPanel;
class Outline;
class PictureController;
class ProfilePanel;
class Requests;
class RolesPanel;
class RunPanel;
class SearchPanel;

enum class Panel : std::uint8_t { Search, Outline, Findings, Notes, Roles, Details, Flow, Profile, Run };
inline constexpr std::size_t panelCount = 9;

/// The panels of one document, so that what they remember never meets another model. The window's docks only
/// show them.
class DocumentPanels : public QObject {
    Q_OBJECT

public:
    DocumentPanels(PictureController& picture, Requests& requests);
    ~DocumentPanels() override;

    QWidget* widget(Panel panel) const;
    SearchPanel& search() const { return *m_search; }
    FindingsPanel& findings() const { return *m_findings; }
    /// A closed panel costs nothing.
    void setOpen(Panel panel, bool open);

signals:
    void inputsRequested();
    void menuRequested(const scopelens::Address& address, const QPoint& globalPosition);

private:
    void refresh();

    PictureController& m_picture;
    std::array<bool, panelCount> m_open{};
    std::unique_ptr<SearchPanel> m_search;
    std::unique_ptr<Outline> m_outline;
    std::unique_ptr<FindingsPanel> m_findings;
    std::unique_ptr<NotesPanel> m_notes;
    std::unique_ptr<RolesPanel> m_roles;
    std::unique_ptr<Inspector> m_details;
    std::unique_ptr<FlowPanel> m_flow;
    std::unique_ptr<ProfilePanel> m_profile;
    std::unique_ptr<RunPanel> m_run;
};

} // namespace scopelens
