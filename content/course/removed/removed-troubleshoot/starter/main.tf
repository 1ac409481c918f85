resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "index" {
  filename = "out/index.txt"
  content  = "Index of batch ${random_id.batch.hex}\n"
}

resource "local_file" "payroll" {
  filename = "out/payroll.csv"
  content  = "batch,salaries\n${random_id.batch.hex},48\n"
}
