"""The tabs that the GM fills in. Each module shows its entries, and reads them back."""
