resource "local_file" "invoices" {
  filename = "out/invoices.csv"
  content  = "batch,invoices\n${random_id.batch.hex},312\n"
}

resource "local_file" "contracts" {
  filename = "out/contracts.csv"
  content  = "batch,contracts\n${random_id.batch.hex},17\n"
}

resource "local_file" "audit_log" {
  filename = "out/audit.log"
  content  = "Batch ${random_id.batch.hex} opened\n"
}
