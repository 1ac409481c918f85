variable "{{ variable }}" {
  default = "v1"
}

{{ existing }}

resource "random_pet" "{{ services[1] }}_vm" {
  prefix = "{{ services[1] }}"
}

resource "random_pet" "{{ machine }}" {
  prefix = "{{ services[0] }}"
{{ ending }}
