variable "day" {
  type    = string
  default = "mon"
}
