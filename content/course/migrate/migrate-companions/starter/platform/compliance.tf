# The auditors must be able to see every earlier version of a document.
resource "terraform_data" "audit_versioning" {
  input = {
    bucket     = random_id.receipts.hex
    versioning = "Enabled"
  }
}

# Access logs contain personal data, so they are deleted after 30 days.
resource "terraform_data" "receipts_log_expiry" {
  input = {
    bucket = random_id.logs.hex
    folder = "receipts/"
    days   = 30
  }
}
