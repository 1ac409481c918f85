resource "random_id" "key" {
  byte_length = 4
}

resource "local_file" "records" {
  filename = "out/${var.name}/records.csv"
  content  = "store,batch\n${var.name},${var.batch}\n"
}

resource "local_file" "manifest" {
  filename = "out/${var.name}/manifest.txt"
  content  = "Batch ${var.batch}, sealed with key ${random_id.key.hex}\n"
}
