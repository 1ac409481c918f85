resource "terraform_data" "receipts_policy" {
  input = {
    bucket = random_id.receipts.hex
    public = false
  }
}

resource "terraform_data" "audit_versioning" {
  input = {
    bucket     = random_id.receipts.hex
    versioning = "Enabled"
  }
}
