"""The club's own money: card fees, receipts, dues and the drawer."""
