variable "years" {
  type = list(string)
}
