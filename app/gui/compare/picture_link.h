#pragma once

#include "app/gui/picture/picture_controller.h"
#include "views/diagram/changes/mirror.h"

namespace scopelens {

/// Makes one picture of a comparison follow what is selected, opened and looked at in the other.
/// The one that the user touched last leads.
class PictureLink : public QObject {
    Q_OBJECT

public:
    /// Any input to a pane, or to a widget in it, makes its picture lead.
    PictureLink(std::shared_ptr<const Pairing> pairing, Both<PictureController*> pictures, Both<QWidget*> panes);

    /// For a command that acts on one picture: the one that leads, or else the one after.
    PictureController& lead();
    void setLeader(Side side);
    /// Highlights each side's own elements, and selects each side's own address. `leader` chooses what is open.
    void highlight(Side leader, const Both<ElementSet>& elements, const Both<Address>& selections);

    /// The same without a trace, which would hide the colours.
    void select(Side leader, const Both<Address>& selections);

signals:
    /// In the picture that leads.
    void selected(scopelens::Side side, const scopelens::Address& address);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followState(Side side);
    void alignCamera();

    std::shared_ptr<const Pairing> m_pairing;
    Both<PictureController*> m_pictures;
    Both<QWidget*> m_panes;
    std::optional<Side> m_leader;
    NavigationState m_followed; ///< The leader's, as far as the other has followed it.
    std::optional<std::pair<Address, NavigationState>> m_counterpart; ///< Of one selection of the leader.
    Both<std::shared_ptr<const Diagram>> m_aligned;
    Alignment m_alignment;
    bool m_aligning = false;
};

} // namespace scopelens
