terraform {
  required_version = ">= 1.7"
}

resource "local_file" "wiki" {
  filename = "out/wiki.txt"
  content  = "How to answer a support call\n"
}

resource "local_file" "test_data" {
  filename = "out/test-data.csv"
  content  = "name,age\n"
}
