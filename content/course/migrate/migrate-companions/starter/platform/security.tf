resource "terraform_data" "logs_policy" {
  input = {
    bucket = random_id.logs.hex
    public = false
  }
}

resource "terraform_data" "receipts_policy" {
  input = {
    bucket = random_id.receipts.hex
    public = false
  }
}
